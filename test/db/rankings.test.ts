import fc from "fast-check";
import { expect, test } from "vitest";
import { NotSaved } from "../../src/db/store.ts";
import { addVisit, dailyTable, recordDaily } from "../../src/features/daily/queries.ts";
import { findPlace, topPlaces } from "../../src/features/results/ranks.ts";
import {
  dayPeriod,
  findBest,
  recordResult,
  weekPeriod,
} from "../../src/features/results/record.ts";
import { toDay } from "../../src/lib/calendar.ts";
import { DAY, HOUR } from "../../src/lib/clock.ts";
import { SEEDED } from "../support/games.ts";
import { result, testStore } from "../support/store.ts";

const TABLE = { scope: "1", game: "simon", variant: "lights" };
const MONDAY = Date.parse("2027-03-08");

test("any history ranks as an obvious sort of it does, for all time and for a period", async () => {
  const store = await testStore();
  const ending = fc.record({ player: fc.nat(12), score: fc.nat(6), ranked: fc.boolean() });
  let histories = 0;
  const property = fc.asyncProperty(fc.array(ending, { maxLength: 40 }), async (endings) => {
    const table = { ...TABLE, scope: String(++histories) };
    const rows = endings.map(({ player, score, ranked }, index) =>
      result(`p${player}`, score, {
        ...table,
        id: `${histories}.${index}`,
        at: MONDAY + (index - 10) * 4 * HOUR,
        sort: ranked ? 0 - score : null,
      }),
    );
    for (const row of rows) await store.transact((db) => recordResult(db, row));

    const periods = [
      [undefined, 0, Number.POSITIVE_INFINITY],
      [weekPeriod(MONDAY).period, MONDAY, MONDAY + 7 * DAY],
      [dayPeriod(toDay(MONDAY)).period, MONDAY, MONDAY + DAY],
    ] as const;
    for (const [period, since, until] of periods) {
      const expected = rows
        .filter(({ sort, at }) => sort !== null && at >= since && at < until)
        .sort((a, b) => b.score - a.score || a.at - b.at)
        .filter((row, index, all) => all.findIndex((it) => it.player === row.player) === index)
        .map(({ player, score, sort }, _, all) => ({
          player,
          score,
          sort,
          rank: 1 + all.filter((other) => other.score > score).length,
        }));
      expect(await topPlaces(store.db, { ...table, period }, 5)).toEqual(expected.slice(0, 5));
      const own = expected.find(({ player }) => player === "p0");
      expect(await findPlace(store.db, { ...table, period }, "p0")).toEqual(own);
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 25 });
});

test("a run that ends again counts once, and keeps its better ending", async () => {
  const store = await testStore();
  const endings = [
    result("ann", 5),
    result("ann", 9, { id: "run" }),
    result("ann", 2, { id: "run" }),
  ];
  for (const row of endings) await store.transact((db) => recordResult(db, row));
  expect(await findBest(store.db, TABLE, "ann")).toMatchObject({ best: 9, latest: 2, played: 2 });
});

test("a daily result shows where its player ran /daily, and on no solo table", async () => {
  const store = await testStore();
  const day = "2027-03-03";
  await store.transact(async (db) => {
    await recordDaily(db, result("ann", 4, { slot: "daily", day }));
    await addVisit(db, day, "2", "ann");
  });
  expect(await topPlaces(store.db, dailyTable("2", "simon", day), 10)).toMatchObject([
    { score: 4 },
  ]);
  expect(await topPlaces(store.db, dailyTable("3", "simon", day), 10)).toEqual([]);
  expect(await topPlaces(store.db, TABLE, 10)).toEqual([]);
  const week = weekPeriod(result("ann", 4).at).period;
  expect(await topPlaces(store.db, { ...TABLE, period: week }, 10)).toEqual([]);
});

test("names and times come back exactly as they went in", async () => {
  const store = await testStore();
  const row = result("ann", 1, { name: "'); drop table results; -- 😀 é" });
  await store.transact((db) => recordResult(db, row));
  expect(await store.db.selectFrom("results").selectAll().execute()).toEqual([row]);
});

test("a transaction that fails keeps nothing", async () => {
  const store = await testStore();
  const failing = store.transact(async (db) => {
    await recordResult(db, result("ann", 1));
    throw new Error("halfway");
  });
  await expect(failing).rejects.toThrow(NotSaved);
  expect(await topPlaces(store.db, TABLE, 10)).toEqual([]);
});
