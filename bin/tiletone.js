#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { config } from "dotenv";
import { runBundled } from "./run-bundled.js";

// A bot runs for months, so it must not carry the TypeScript loader. All else is brief or local.
const [command = "start"] = process.argv.slice(2);
if (command === "start" && hasToken()) {
  // Left alone, V8 lets garbage grow to three times the live heap before it collects.
  setFlagsFromString("--heap-growing-percent=40");
  runBundled("src/main.ts");
} else {
  (await import("tsx/esm/api")).register();
  await import("../src/main.ts");
}

/** Agrees with src/app/settings.ts, which cannot be loaded before this choice is made. */
function hasToken() {
  const { parsed } = config({ quiet: true, processEnv: {} });
  const inFile = Object.entries(parsed ?? {}).findLast(([name]) => /^DISCORD_TOKEN$/i.test(name));
  return /\w/.test(process.env.DISCORD_TOKEN ?? inFile?.[1] ?? "");
}
