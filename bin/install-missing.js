// The npm scripts begin with this. It is a program because no one line of shell suits both sh and
// cmd.exe, and it imports no package because none may be installed yet.
import { spawnSync } from "node:child_process";

const STDERR = 2;

/** On Windows, `npm` itself is a batch file, which only a shell can start. */
function npm(args, stdio) {
  return spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio }).status ?? 1;
}

if (npm(["ls", "--silent"], "ignore") !== 0) {
  // Install scripts only build SQLite's driver for Node 20. See src/db/sqlite-driver.ts.
  const compiles = Number(process.versions.napi) < 10;
  console.error("Installing Tiletone's packages.");
  if (compiles) {
    console.error(
      "On Node 20, npm then compiles SQLite's driver with python3, make and g++. " +
        "That takes a few minutes, and it prints nothing meanwhile.",
    );
  }
  const flags = ["--no-audit", "--no-fund", ...(compiles ? [] : ["--ignore-scripts"])];
  // Without --no-save, each version of npm rewrites package-lock.json in its own way.
  process.exitCode = npm(["install", "--no-save", ...flags], ["inherit", STDERR, STDERR]);
}
