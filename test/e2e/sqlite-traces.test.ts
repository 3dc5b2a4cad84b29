import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { winConcentration, winDaily } from "../games/pairs/sitting.ts";
import { deleteData, saveGemfall } from "../support/traces.ts";
import { startWorld } from "./world.ts";

async function withQuentin() {
  const world = await startWorld();
  const quentin = world.addPlayer("Quentin");
  await winConcentration(world, quentin, "Quixote");
  await winDaily(world, quentin);
  await saveGemfall(quentin);
  const filesWithTraces = () =>
    readdirSync(world.dataDir).filter((name) => {
      const bytes = readFileSync(join(world.dataDir, name));
      return [quentin.id, "Quentin", "Quixote", "quixote"].some((trace) => bytes.includes(trace));
    });
  expect(filesWithTraces()).toContain("tiletone.db-wal");
  return { world, quentin, filesWithTraces };
}

test("a deleted player cannot be read in the live files, the write-ahead log included", async () => {
  const { quentin, filesWithTraces } = await withQuentin();
  await deleteData(quentin);
  expect(filesWithTraces()).toEqual([]);
});

test("a backup that is reading at that moment only delays the scrubbing", async () => {
  const { world, quentin, filesWithTraces } = await withQuentin();
  const backup = new Database(sqliteFile(world.dataDir), { readonly: true });
  backup.exec("begin; select count(*) from results");
  expect((await deleteData(quentin)).text).toContain("has been deleted");
  backup.close();
  await world.pass(MINUTE);
  expect(filesWithTraces()).toEqual([]);
});
