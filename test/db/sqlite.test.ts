import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { openStore } from "../../src/db/store.ts";
import { OperatorError } from "../../src/lib/operator-error.ts";
import { tempFolder } from "../support/folder.ts";
import { testStore } from "../support/store.ts";

const edit = (file: string, statement: string) => new Database(file).exec(statement).close();

test.each<[string, (file: string, bytes: Buffer) => unknown, string]>([
  ["not a database", (file) => writeFileSync(file, "name,score\n".repeat(50)), "damaged"],
  ["cut short", (file, bytes) => writeFileSync(file, bytes.subarray(0, 20_000)), "damaged"],
  ["scribbled on", (file, bytes) => writeFileSync(file, bytes.fill(7, 40_960, 49_152)), "damaged"],
  [
    "from a newer release",
    (file) => edit(file, "insert into kysely_migration values ('999-next', 'now')"),
    "newer release",
  ],
  ["another program's", (file) => edit(file, "drop table kysely_migration"), "another program"],
])("a file that is %s stops the start, and is left untouched", async (_, spoil, cause) => {
  const dataDir = tempFolder();
  const file = sqliteFile(dataDir);
  await (await openStore({ dataDir })).close();
  spoil(file, readFileSync(file));
  const before = readFileSync(file);

  const problem = await openStore({ dataDir }).catch((error) => error);
  expect(problem).toBeInstanceOf(OperatorError);
  expect(problem.message).toContain(file);
  expect(problem.message).toContain(cause);
  expect(problem.message).not.toContain("\n");
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("a second store on the same file is refused, by whatever path", async () => {
  const [dataDir, other] = [tempFolder(), tempFolder()];
  await testStore({ dataDir });
  symlinkSync(sqliteFile(dataDir), sqliteFile(other));
  await expect(openStore({ dataDir })).rejects.toThrow("A running Tiletone is using");
  await expect(openStore({ dataDir: other })).rejects.toThrow("A running Tiletone is using");
});
