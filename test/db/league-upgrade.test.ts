import { sql } from "kysely";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../../src/db/migrations.ts";
import { openStore } from "../../src/db/store.ts";
import { addVisit, dailyTable, recordDaily } from "../../src/features/daily/queries.ts";
import { leagueDay, leagueWeek, listChampions } from "../../src/features/league/standings.ts";
import { playersAhead, topPlaces } from "../../src/features/results/ranks.ts";
import { emptyPlace, result, testStore } from "../support/store.ts";

const SECOND_RELEASE = Object.fromEntries(Object.entries(MIGRATIONS).slice(0, 8));
const [LAST_WEEK, MONDAY, TUESDAY] = ["2027-02-22", "2027-03-01", "2027-03-02"];

/** Opens, in today's format, a database that release 0.2.0 left with these rows. */
async function upgrade(rows: Record<string, object[]>) {
  const where = await emptyPlace();
  const old = await openStore(where, SECOND_RELEASE);
  for (const [table, values] of Object.entries(rows))
    await old.db.insertInto(table).values(values).execute();
  await old.close();
  return testStore(where);
}

const session = (id: string, data: string) => ({
  ...{ id, tag: "memory", scope: "1", shard_key: 0, version: 0, touched_at: 0, data },
});

test("each date that had begun keeps the rules of its release, and no other is stored", async () => {
  const { db } = await upgrade({
    meta: [{ key: "first-new-date", value: TUESDAY }],
    daily_attempts: [{ day: MONDAY, hash: "a" }],
    daily_visits: [{ day: TUESDAY, scope: "1", player: "ann" }],
    sessions: [
      session("live", '{"mode":"daily","data":{"day":"2027-03-03"}}'),
      session("ended", '{"mode":"solo","data":{"practice":true,"standing":"Your best: 3"}}'),
      session("damaged", '{"mode":"daily","data":{"standing":"'),
    ],
  });
  const rows = await db
    .selectFrom("daily_setups")
    .selectAll()
    .where("game", "=", "match3")
    .orderBy("day")
    .execute();
  expect(rows.map(({ day, setup }) => ({ day, ...JSON.parse(setup) }))).toMatchObject([
    { day: MONDAY, isFair: false, options: {} },
    { day: TUESDAY, isFair: true, options: { mode: "puzzle" } },
    { day: "2027-03-03", isFair: true },
  ]);
  expect((await sql`select data from sessions where id = 'ended'`.execute(db)).rows).toEqual([
    { data: '{"mode":"solo","data":{"practice":true}}' },
  ]);
});

test("a past week keeps its points and champion, and the week under way is counted in stars", async () => {
  const daily = (player, day, game, score, sort) => {
    const id = `${player}.${day}.${game}`;
    const { stars: _, ...row } = result(player, score, { id, slot: "daily", day, game, sort });
    return row;
  };
  const scored = [
    daily("ann", MONDAY, "simon", 12, -12),
    daily("ann", MONDAY, "memory", 14, 14),
    daily("ann", MONDAY, "concentration", 8, 8),
    daily("ann", MONDAY, "match3", 900, -900),
    daily("ben", MONDAY, "simon", 8, -8),
  ];
  const waiting = [daily("ann", TUESDAY, "simon", 3, -3), daily("ben", TUESDAY, "simon", 13, -13)];
  const league = { scope: "1", game: "league", variant: "", at: 0, last_day: "9999-12-31" };
  const serverDay = (day, played, ends_week, scored) => ({
    scope: "1",
    day,
    played,
    ends_week,
    scored,
  });
  const store = await upgrade({
    results: [daily("ben", LAST_WEEK, "simon", 20, -20), ...scored, ...waiting],
    league_points: scored.map(({ scope, player, day, game }) => ({
      scope,
      player,
      day,
      game,
      points: 10,
    })),
    server_days: [
      serverDay(LAST_WEEK, 1, 0, 1),
      serverDay("2027-02-28", 0, 1, 1),
      serverDay(MONDAY, 1, 0, 1),
      serverDay(TUESDAY, 1, 0, 0),
      serverDay("2027-03-07", 0, 1, 0),
    ],
    period_bests: [
      { ...league, period: `week:${LAST_WEEK}`, player: "ben", score: 10, sort: -10 },
      { ...league, period: `week:${MONDAY}`, player: "ann", score: 40, sort: -40 },
      { ...league, period: `day:${MONDAY}`, player: "ann", score: 40, sort: -40 },
      ...waiting.map(({ scope, game, variant, player, score, sort, at }) => ({
        ...{ scope, game, variant, player, score, sort, at },
        ...{ period: `daily:${TUESDAY}`, last_day: TUESDAY },
      })),
    ],
  });
  const { db } = store;
  const lines = async (table) =>
    (await topPlaces(db, table, 10)).map(({ player, score }) => `${player} ${score}`);
  expect([await lines(leagueWeek("1", LAST_WEEK)), await listChampions(db, "1")]).toEqual([
    ["ben 10"],
    ["ben"],
  ]);
  expect(await lines(leagueDay("1", MONDAY))).toEqual(["ann 8", "ben 2"]);
  expect(await topPlaces(db, leagueWeek("1", MONDAY), 10)).toMatchObject([
    { player: "ann", score: 9, sort: -9010 },
    { player: "ben", score: 5, sort: -5005 },
  ]);
  expect(await db.selectFrom("league_weeks").selectAll().orderBy("monday").execute()).toMatchObject(
    [
      { monday: LAST_WEEK, unit: "points", is_closed: 1 },
      { monday: MONDAY, unit: "stars", is_closed: 0 },
    ],
  );

  await store.transact(async (inside) => {
    await addVisit(inside, TUESDAY, "1", "cy");
    const at = Date.parse(TUESDAY);
    await recordDaily(inside, result("cy", 9, { slot: "daily", day: TUESDAY, stars: 2, at }));
  });
  const table = dailyTable("1", "simon", TUESDAY);
  expect([await lines(table), await playersAhead(db, table)]).toEqual([
    ["ben 13", "cy 9", "ann 3"],
    3,
  ]);
});
