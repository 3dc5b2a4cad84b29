import fs, { statSync } from "node:fs";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { tempFolder } from "../support/folder.ts";
import { testStore } from "../support/store.ts";

const PAGE = 4096;

async function afterWriting(pages: number) {
  const dataDir = tempFolder();
  const store = await testStore({ dataDir });
  await store.scrubLog();
  const size = () => statSync(sqliteFile(dataDir)).size;
  const before = size();
  const value = "x".repeat(pages * PAGE);
  await store.write((db) => db.insertInto("meta").values({ key: "large", value }).execute());
  const limit = async () => (await sql`pragma wal_autocheckpoint`.execute(store.db)).rows[0];
  return { store, limit, pagesMoved: () => (size() - before) / PAGE };
}

test("a long job's pages are moved out of the log between its batches, and the thread then ends", async () => {
  const { store, limit, pagesMoved } = await afterWriting(500);
  expect(pagesMoved()).toBe(0);
  await Promise.all([store.betweenBatches(), store.betweenBatches()]);
  expect(pagesMoved()).toBeGreaterThanOrEqual(500);
  expect(await limit()).toEqual({ wal_autocheckpoint: 8000 });
  expect(await store.scrubLog()).toBe(true);
  await expect.poll(limit, { timeout: 20_000 }).toEqual({ wal_autocheckpoint: 1000 });
});

test("a long job lets an answer's sync end before its next batch, but does not wait for a stuck disk", async () => {
  const { store } = await afterWriting(1);
  // The job's patience cannot run out while this clock stands still.
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  const order: string[] = [];
  void store.sync().then(() => order.push("answer"));
  await store.betweenBatches();
  expect([...order, "batch"]).toEqual(["answer", "batch"]);
  now.mockRestore();

  const stuck = vi.spyOn(fs, "fdatasync").mockImplementation(() => {});
  await store.write((db) => db.deleteFrom("meta").where("key", "=", "large").execute());
  void store.sync();
  await store.betweenBatches();
  expect(stuck).toHaveBeenCalledOnce();
  stuck.mock.calls[0][1](null);
});

test("a job that writes little starts no thread", async () => {
  const { store, limit, pagesMoved } = await afterWriting(20);
  await store.betweenBatches();
  expect([pagesMoved(), await limit()]).toEqual([0, { wal_autocheckpoint: 1000 }]);
});
