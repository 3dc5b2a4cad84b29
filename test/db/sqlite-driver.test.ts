import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { DRIVER } from "../../src/db/sqlite-driver.ts";

test("only Node 20 gets the driver that has to be compiled", () => {
  expect(DRIVER).toBe(process.version.startsWith("v20.") ? "better-sqlite3" : "better-sqlite3-13");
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
