// The npm scripts begin with this. It is a program because no one line of shell suits both sh and
// cmd.exe, and it imports no package because none may be installed yet.
import { spawnSync } from "node:child_process";

const STDERR = 2;

/** On Windows, `npm` itself is a batch file, which only a shell can start. */
function npm(args, stdio) {
  return spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio }).status ?? 1;
}

if (npm(["ls", "--silent"], "ignore") !== 0) {
  console.error(
    "Installing Tiletone's packages. If SQLite's driver has no ready build for this machine, " +
      "npm compiles it, which takes a few minutes and prints nothing meanwhile.",
  );
  process.exitCode = npm(["install", "--no-audit", "--no-fund"], ["inherit", STDERR, STDERR]);
}
