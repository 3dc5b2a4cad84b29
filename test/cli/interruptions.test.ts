import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { readMeta, writeMeta } from "../../src/db/meta.ts";
import { restoringFile } from "../../src/db/restore.ts";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { DRIVER } from "../../src/db/sqlite-driver.ts";
import { openStore, openToRead } from "../../src/db/store.ts";
import { tempFolder } from "../support/folder.ts";
import { launch, tiletone } from "../support/program.ts";
import { testStore } from "../support/store.ts";

const partials = (folder: string) => readdirSync(folder).filter((name) => /partial/.test(name));

async function storeWith(dataDir: string, mark: string) {
  const store = await openStore({ dataDir });
  await store.write((db) => writeMeta(db, "mark", mark));
  await store.close();
  return sqliteFile(dataDir);
}

/** It has so many rows after the first table's that a copy is still under way when it is signalled. */
async function largeDatabase(dataDir: string) {
  const file = await storeWith(dataDir, "large");
  new Database(file)
    .exec(`with recursive numbers(n) as (select 1 union all select n + 1 from numbers limit 500000)
      insert into meta select n, '' from numbers`)
    .close();
  return file;
}

async function interrupt(args: string[], cwd: string, signal: NodeJS.Signals) {
  const run = launch(args, { cwd });
  await run.prints("Copying meta: 50,000");
  return run.kill(signal);
}

test("an interrupted backup leaves nothing: at once, or after a kill at the next run", async () => {
  const [cwd, out] = [tempFolder(), tempFolder()];
  const live = await largeDatabase(join(cwd, "data"));
  const backup = ["backup", join(out, "one.db")];
  expect(await interrupt(backup, cwd, "SIGINT")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Interrupted by SIGINT"),
  });
  expect(readdirSync(out)).toEqual([]);

  await interrupt(backup, cwd, "SIGKILL");
  expect(partials(out)).not.toEqual([]);
  const others = [`download.9999999.partial`, `two.db.tiletone-${process.pid}.partial`];
  for (const name of others) writeFileSync(join(out, name), "");
  writeFileSync(join(out, "killed.db.tiletone-9999999.partial"), "");
  new Database(live).exec("delete from meta").close();
  expect(await tiletone(backup, { cwd })).toMatchObject({ status: 0 });
  expect(readdirSync(out)).toEqual([...others, "one.db"].sort());
});

test("an interrupted restore leaves the database as it was, and nothing else", async () => {
  const cwd = tempFolder();
  const dataDir = join(cwd, "data");
  await storeWith(dataDir, "live");
  const restore = ["restore", await largeDatabase(tempFolder())];
  await interrupt(restore, cwd, "SIGTERM");
  expect(readdirSync(dataDir)).toEqual(["tiletone.db", "tiletone.db.lock"]);

  await interrupt(restore, cwd, "SIGKILL");
  expect(partials(dataDir)).not.toEqual([]);
  expect(await readMeta((await testStore({ dataDir })).db, "mark")).toBe("live");
  expect(partials(dataDir)).toEqual([]);
});

test("a restore that was killed between its renames is finished by the next start", async () => {
  const dataDir = tempFolder();
  const live = await storeWith(dataDir, "live");
  copyFileSync(await storeWith(tempFolder(), "backup"), restoringFile(dataDir, "2027-03-03T12"));
  renameSync(live, join(dataDir, "tiletone.replaced.2027-03-03T12.db"));
  expect(await readMeta((await testStore({ dataDir })).db, "mark")).toBe("backup");
});

test("a kill during the very first write leaves a journal, and the next start works", async () => {
  const dataDir = tempFolder();
  // With so small a cache, SQLite writes to the file before it commits.
  const script = `const database = new (require("${DRIVER}"))(process.argv[1]);
    database.exec("pragma cache_size = 1; begin; create table half as select zeroblob(999999)");
    process.kill(process.pid, "SIGKILL");`;
  spawnSync(process.execPath, ["-e", script, sqliteFile(dataDir)]);
  expect(readdirSync(dataDir)).toEqual(["tiletone.db", "tiletone.db-journal"]);

  await expect(openToRead({ dataDir })).rejects.toThrow("Start the bot, which mends it");
  const store = await testStore({ dataDir });
  await store.write((db) => writeMeta(db, "mark", "new"));
  expect(await readMeta(store.db, "mark")).toBe("new");
  expect(readdirSync(dataDir)).not.toContain("tiletone.db-journal");
});
