import { sql } from "kysely";
import { type BatchStep, deleteSome } from "../../db/batches.ts";
import type { Db, Tables } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { addDays, findLatestEnd, findMonday, findSunday } from "../../lib/calendar.ts";
import { notBlocked } from "../results/blocks.ts";
import type { Whose } from "../results/history.ts";
import { listLeaders, type Table } from "../results/ranks.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable, matchScores } from "../table-spec.ts";
import {
  type Finish,
  findMedal,
  type Medal,
  scoreDay,
  scoreWeek,
  toWeekSort,
  type WeekScore,
} from "./rules.ts";

// `league_stars` holds the facts. The totals are written again from them at every change, as the
// tables of a game named "league", so they are ranked, hidden and deleted as any other table is.

/** A week in which anyone earned a star in a server. */
export interface LeagueWeekRow {
  scope: string;
  monday: string;
  /** A week that ended before the league counted stars keeps its points. */
  unit: "stars" | "points";
  /** Its champion has been named, so later finishes do not count. */
  is_closed: number;
}

const LEAGUE = { game: "league", variant: "" };
const FOR_EVER = "9999-12-31";
/** How far back to look for a champion, past weeks whose players were all blocked or deleted. */
const WEEKS_SEARCHED = 10;
/** A post needs only one example, and must not hold up clicks to find it in a very large server. */
const FINISHES_SEARCHED = 300;

type StarsRow = Tables["league_stars"];
export type Week = Tables["league_weeks"];

/** Everyone who has finished a daily of that date, by the stars that it counts for them. */
export const leagueDay = (scope: string, day: string): Required<Table> => ({
  scope,
  ...LEAGUE,
  period: `day:${day}`,
});

/** Everyone with a star in the week that holds this date. */
export const leagueWeek = (scope: string, day: string): Required<Table> => ({
  scope,
  ...LEAGUE,
  period: `week:${findMonday(day)}`,
});

/** A finish counts until its date has ended everywhere, or until its week's champion is named. */
export async function stillCounts(
  db: Db,
  scope: string,
  day: string,
  now: number,
): Promise<boolean> {
  return now < findLatestEnd(day) && !(await findWeek(db, scope, findMonday(day)))?.is_closed;
}

/** Run it in a transaction. */
export async function addStars(db: Db, row: StarsRow): Promise<void> {
  const { scope, day, stars } = row;
  await db
    .insertInto("league_stars")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await writeTotals(db, row);
  if (stars === 0) return;
  const isFirstOfWeek = await db
    .insertInto("league_weeks")
    .values({ scope, monday: findMonday(day), unit: "stars", is_closed: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .returning("monday")
    .executeTakeFirst();
  if (isFirstOfWeek) await scheduleTask(db, scope, "close", Date.parse(findSunday(day)));
}

/** Takes one game's stars from a member, a day at a time, and corrects their totals. */
function removeGameStars(which: Pick<StarsRow, "scope" | "player" | "game">): BatchStep {
  return async (db) => {
    const first = await db
      .selectFrom("league_stars")
      .select("day")
      .where((row) => row.and(which))
      .limit(1)
      .executeTakeFirst();
    if (!first) return false;
    await db
      .deleteFrom("league_stars")
      .where((row) => row.and({ ...which, ...first }))
      .execute();
    await writeTotals(db, { ...which, ...first });
    return true;
  };
}

async function writeTotals(
  db: Db,
  { scope, player, day }: Pick<StarsRow, "scope" | "player" | "day">,
): Promise<void> {
  const finishes = await listFinishes(db, { scope, player }, findMonday(day), findSunday(day));
  const [dayStars, week] = [scoreDay(finishes, day), scoreWeek(finishes)];
  const totals = [
    {
      table: leagueDay(scope, day),
      isListed: finishes.some((it) => it.day === day),
      // The next day's post tells of this table, and may be edited until the day after.
      values: { score: dayStars, sort: 0 - dayStars, last_day: addDays(day, 1) },
    },
    {
      table: leagueWeek(scope, day),
      isListed: week.stars > 0,
      values: { score: week.stars, sort: toWeekSort(week), last_day: FOR_EVER },
    },
  ];
  for (const { table, isListed, values } of totals) {
    await (isListed
      ? db
          .insertInto("period_bests")
          .values({ ...table, player, at: 0, ...values })
          .onConflict((conflict) =>
            conflict.columns(["player", "scope", "period", "game", "variant"]).doUpdateSet(values),
          )
      : db.deleteFrom("period_bests").where((row) => row.and({ ...table, player }))
    ).execute();
  }
}

/** A player's stars in one server's league, or with no scope, those of every daily finished in time. */
async function listFinishes(db: Db, whose: Whose, first = "", last = FOR_EVER): Promise<Finish[]> {
  if ("scope" in whose) {
    return db
      .selectFrom("league_stars")
      .select(["day", "stars"])
      .where((row) => row.and(whose))
      .where((row) => row.between("day", first, last))
      .execute();
  }
  const results = await db
    .selectFrom("results")
    .select(["day", "stars", "at"])
    .where("player", "=", whose.player)
    .where((row) => row.between("day", first, last))
    .where("stars", "is not", null)
    .$narrowType<Finish>()
    .execute();
  return results.filter(({ day, at }) => at < findLatestEnd(day));
}

/** A player's score in the week that holds this date. */
export async function readWeekScore(db: Db, whose: Whose, day: string): Promise<WeekScore> {
  return scoreWeek(await listFinishes(db, whose, findMonday(day), findSunday(day)));
}

export type MedalCounts = Record<Medal, number>;

/** Each week gives its best medal, and the week under way gives the one reached so far. */
export async function countMedals(db: Db, whose: Whose): Promise<MedalCounts> {
  const weeks = new Map<string, Finish[]>();
  for (const finish of await listFinishes(db, whose)) {
    const monday = findMonday(finish.day);
    weeks.set(monday, [...(weeks.get(monday) ?? []), finish]);
  }
  const counts = { gold: 0, silver: 0, bronze: 0 };
  for (const finishes of weeks.values()) {
    const medal = findMedal(scoreWeek(finishes).stars);
    if (medal) counts[medal]++;
  }
  return counts;
}

export function findWeek(db: Db, scope: string, monday: string): Promise<Week | undefined> {
  return db
    .selectFrom("league_weeks")
    .selectAll()
    .where((row) => row.and({ scope, monday }))
    .executeTakeFirst();
}

/** The weeks in which anyone earned a star, the latest first. */
export function listWeeks(
  db: Db,
  which: { scope: string; is_closed?: number },
  limit: number,
  skip = 0,
): Promise<Week[]> {
  return db
    .selectFrom("league_weeks")
    .selectAll()
    .where((row) => row.and(which))
    .orderBy("monday", "desc")
    .limit(limit)
    .offset(skip)
    .execute();
}

/** Names the week's champion. It returns false if another process has done so first. */
export async function closeWeek(db: Db, { scope, monday }: Week): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("league_weeks")
    .set({ is_closed: 1 })
    .where((row) => row.and({ scope, monday, is_closed: 0 }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** The winners of the latest week that has any. */
export async function listChampions(db: Db, scope: string): Promise<string[]> {
  for (const { monday } of await listWeeks(db, { scope, is_closed: 1 }, WEEKS_SEARCHED)) {
    const leaders = await listLeaders(db, leagueWeek(scope, monday));
    if (leaders.length > 0) return leaders;
  }
  return [];
}

/** A player whose first daily with that many stars was one of this date's. */
export async function findFirstTimer(
  db: Db,
  { scope, day, stars }: Pick<StarsRow, "scope" | "day" | "stars">,
): Promise<string | undefined> {
  const earlier = db
    .selectFrom("results")
    .select("id")
    .where("results.player", "=", sql.ref<string>("candidates.player"))
    .where("results.day", "<", day)
    .where("results.stars", "=", stars);
  const candidates = db
    .selectFrom("league_stars")
    .select("player")
    .where((row) => row.and({ scope, day, stars }))
    .where(notBlocked("player", scope))
    .orderBy("player")
    .limit(FINISHES_SEARCHED);
  const found = await db
    .selectFrom(candidates.as("candidates"))
    .select("player")
    .where(({ not, exists }) => not(exists(earlier)))
    .orderBy("player")
    .limit(1)
    .executeTakeFirst();
  return found?.player;
}

declare module "../../db/schema.ts" {
  interface Tables {
    /** What each daily earned in a server. The totals of days and weeks are in `period_bests`. */
    league_stars: { scope: string; player: string; day: string; game: string; stars: number };
    league_weeks: LeagueWeekRow;
  }
}

export const LEAGUE_STARS: TableSpec = defineTable({
  name: "league_stars",
  primaryKey: ["scope", "player", "day", "game"],
  player: {
    column: "player",
    export: {
      list: "leagueStars",
      indexedBy: ["scope", "day", "game"],
      describe: ({ scope, day, game, stars }) => ({ server: scope, day, game, stars }),
    },
  },
  server: { column: "scope" },
  deleteScores: (scores) => [
    "game" in scores ? removeGameStars(scores) : deleteSome(LEAGUE_STARS, matchScores(scores)),
  ],
});

export const LEAGUE_WEEKS = defineTable({
  name: "league_weeks",
  primaryKey: ["scope", "monday"],
  server: { column: "scope" },
});
