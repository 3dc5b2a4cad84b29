import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DRIVER, openDatabase } from "../../src/db/sqlite-driver.ts";

test("this Node's driver opens a SQLite in which two writers cannot corrupt a WAL file", () => {
  const database = openDatabase(":memory:");
  const version = database.prepare("select sqlite_version()").pluck().get();
  database.close();
  // The checkpoint thread is a second writer. SQLite 3.51.3 has the fix.
  expect(version.localeCompare("3.51.3", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
});

test.each(["better-sqlite3", "better-sqlite3-13"])(
  "%s is built from SQLite 3.51.3 or newer",
  (driver) => {
    const header = readFileSync(`node_modules/${driver}/deps/sqlite3/sqlite3.h`, "utf8");
    expect(Number(/#define SQLITE_VERSION_NUMBER (\d+)/.exec(header)[1])).toBeGreaterThanOrEqual(
      3_051_003,
    );
  },
);

test("on a system too old for the ready-built driver, the message names glibc", () => {
  const error = new Error(
    "/lib/libc.so.6: version `GLIBC_2.34' not found (required by linux-x64.node)",
  );
  const options = {
    get readonly() {
      throw Object.assign(error, { code: "ERR_DLOPEN_FAILED" });
    },
  };
  expect(() => openDatabase("old.db", options)).toThrow(/glibc 2\.34.*Docker/);
});

test("the process outlives the garbage collection of statements between tasks", () => {
  const script = `const database = new (require("${DRIVER}"))(":memory:");
    let [round, garbage] = [0, []];
    const timer = setInterval(() => {
      for (let n = 0; n < 300; n++) database.prepare("select " + n).get();
      for (let n = 0; n < 30000; n++) garbage.push({ n });
      if (round % 10 === 0) garbage = [];
      if (++round > 100) clearInterval(timer);
    }, 5);`;
  const { status, stderr } = spawnSync(process.execPath, ["-e", script], { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
