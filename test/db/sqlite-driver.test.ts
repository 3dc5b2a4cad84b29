import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { DRIVER, openDatabase } from "../../src/db/sqlite-driver.ts";

test("this Node's driver opens a SQLite in which two writers cannot corrupt a WAL file", () => {
  const database = openDatabase(":memory:");
  const version = database.prepare("select sqlite_version()").pluck().get();
  database.close();
  // The checkpoint thread is a second writer. SQLite 3.51.3 has the fix.
  expect(version.localeCompare("3.51.3", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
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
