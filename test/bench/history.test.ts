import { expect, it } from "vitest";
import { writeFirstRelease } from "../../bench/rig/first-release.ts";
import { resultsOf } from "../../bench/rig/history.ts";
import { MODES } from "../../src/app/features.ts";
import { openSqlite, sqliteFile } from "../../src/db/sqlite.ts";
import { SqlSessionStore } from "../../src/engine/session-store.ts";
import { recordDaily } from "../../src/features/daily/queries.ts";
import { findPlace } from "../../src/features/results/ranks.ts";
import { tempFolder } from "../support/folder.ts";
import { testStore } from "../support/store.ts";

const HISTORY = {
  results: 2000,
  unfinishedGames: 20,
  now: Date.parse("2027-03-03T12:00Z"),
  scope: "1",
  caller: "2",
  heavy: "3",
  channels: ["4"],
};

async function upgraded() {
  const dataDir = tempFolder();
  const old = openSqlite(sqliteFile(dataDir));
  await writeFirstRelease(old, HISTORY).finally(old.close);
  return testStore({ dataDir });
}

async function rowsOf(db, table: string) {
  const rows = await db.selectFrom(table).selectAll().execute();
  // The upgrade also converts the league, which results alone do not fill. It has tests of its own.
  const isCurrent = ({ game, period = "all" }) =>
    game !== "league" && /^(all|week:2027-03-01|day:2027-03-03)$/.test(period);
  return rows
    .filter(isCurrent)
    .map((row) => JSON.stringify(row))
    .sort();
}

it("upgrades to the tables and summaries that the bot would have written", async () => {
  const [bulk, oneByOne] = [await upgraded(), await testStore()];
  // The upgrade gives stars to the dailies of the week that is under way, as its own tests check.
  const upgradedRows = await bulk.db.selectFrom("results").select(["id", "stars"]).execute();
  const stars = new Map(upgradedRows.map((row) => [row.id, row.stars]));
  await oneByOne.transact(async (db) => {
    for (const result of resultsOf(HISTORY))
      await recordDaily(db, { ...result, stars: stars.get(result.id) });
  });
  expect(await rowsOf(bulk.db, "results")).toHaveLength(HISTORY.results);
  for (const table of ["results", "bests", "period_bests", "score_counts", "result_counts"])
    expect(await rowsOf(bulk.db, table), table).toEqual(await rowsOf(oneByOne.db, table));
});

it("ranks the caller below the top ten, and holds games that the bot can read", async () => {
  const store = await upgraded();
  const place = await findPlace(store.db, { scope: "1", game: "memory", variant: "classic" }, "2");
  expect(place?.rank).toBeGreaterThan(15);
  const [{ id }] = await store.db.selectFrom("sessions").select("id").execute();
  expect(await new SqlSessionStore(store, MODES).find("id", id)).toMatchObject({ mode: "solo" });
});
