import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { deserialize } from "node:v8";
import { compileFunction } from "node:vm";

const BUNDLER = fileURLToPath(new URL("./bundle.js", import.meta.url));
const SCRIPT_NAME = "tiletone-bundle";
const PLACE_IN_SCRIPT = new RegExp(`${SCRIPT_NAME}:(\\d+):\\d+`);

/**
 * Runs a TypeScript file as plain JavaScript, with no loader left in this process. The script is
 * made afresh at each start and never written to disk, so it cannot be stale and needs no folder.
 */
export function runBundled(entry) {
  const { status, stdout, error } = spawnSync(process.execPath, [BUNDLER, entry], {
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw error;
  if (status !== 0) process.exit(1);
  const { code, origins } = deserialize(stdout);
  nameSourcesInStacks(origins);
  const script = compileFunction(code, ["require", "module"], { filename: SCRIPT_NAME });
  script(createRequire(import.meta.url), {});
}

/** Node's own support would keep the source map of every installed package in memory. */
function nameSourcesInStacks({ sources, files, lines }) {
  const inSource = (_, line) => `${sources[files[line - 1]]}:${lines[line - 1]}`;
  Error.prepareStackTrace = (error, frames) =>
    [
      Error.prototype.toString.call(error),
      ...frames.map((frame) => String(frame).replace(PLACE_IN_SCRIPT, inSource)),
    ].join("\n    at ");
}
