import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { writeMeta } from "../../src/db/meta.ts";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { recordResult } from "../../src/features/results/record.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { winConcentration, winDaily } from "../games/pairs/sitting.ts";
import { result } from "../support/store.ts";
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

test.each([
  ["at once in a small file", 0],
  ["at the next start in a large one", 5_000_000],
])("the old copies of rows in the gaps of pages are cleared %s", async (_, padding) => {
  const world = await startWorld();
  // Rows that arrive in no order make SQLite split its pages, which leaves such copies behind.
  const ids = Array.from({ length: 1500 }, (_, n) => `user${(n * 7919) % 1500}`.padEnd(18, "x"));
  await world.services.store.transact(async (db) => {
    await writeMeta(db, "padding", "-".repeat(padding));
    for (const id of ids) await recordResult(db, result(id, 1));
  });
  await world.services.store.scrubLog();
  const file = readFileSync(sqliteFile(world.dataDir), "latin1");
  const copies = new Map<string, number>();
  for (const [id] of file.matchAll(/user[\dx]{14}/g)) copies.set(id, (copies.get(id) ?? 0) + 1);
  const deleted = ids.toSorted((a, b) => copies.get(b) - copies.get(a)).slice(0, 12);
  for (const id of deleted) await world.services.erasures.erasePlayer(id, null);
  const found = () => {
    const bytes = readFileSync(sqliteFile(world.dataDir));
    return deleted.filter((id) => bytes.includes(id));
  };
  if (padding) {
    expect(found()).not.toEqual([]);
    await world.restart();
  }
  expect(found()).toEqual([]);
});
