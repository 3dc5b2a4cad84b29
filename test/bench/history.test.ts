import { expect, it, onTestFinished } from "vitest";
import { fillHistory, resultsOf } from "../../bench/rig/history.ts";
import { placeOf } from "../../src/adapters/store/rankings.ts";
import { recordResult } from "../../src/adapters/store/results.ts";
import { openStore } from "../../src/adapters/store/store.ts";
import { tempFolder } from "../support/folder.ts";

const HISTORY = { results: 2000, now: Date.parse("2027-03-03T12:00Z"), scope: "1", caller: "2" };

async function storeAfter(write) {
  const store = await openStore({ dataDir: tempFolder() });
  onTestFinished(() => store.close());
  await store.transact(write);
  return store.db;
}

async function everyRow(db) {
  const tables = (await db.introspection.getTables()).map(({ name }) => name);
  const rows = await Promise.all(tables.map((name) => db.selectFrom(name).selectAll().execute()));
  return rows.map((table) => table.map((row) => JSON.stringify(row)).sort());
}

it("leaves every table as the bot would have left it", async () => {
  const bulk = await storeAfter((db) => fillHistory(db, HISTORY));
  const oneByOne = await storeAfter(async (db) => {
    for (const result of resultsOf(HISTORY)) await recordResult(db, result);
  });
  expect(await bulk.selectFrom("results").select("id").execute()).toHaveLength(HISTORY.results);
  expect(await everyRow(bulk)).toEqual(await everyRow(oneByOne));
});

it("ranks the caller below the top ten", async () => {
  const db = await storeAfter((db) => fillHistory(db, HISTORY));
  const place = await placeOf(db, { scope: "1", game: "memory", variant: "classic" }, "2");
  expect(place?.rank).toBeGreaterThan(15);
});
