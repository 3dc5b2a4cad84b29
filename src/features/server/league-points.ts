import { sql } from "kysely";
import type { BatchStep } from "../../db/batches.ts";
import { ROWS_A_BATCH } from "../../db/batches.ts";
import type { Db, PeriodBestRow, Tables } from "../../db/schema.ts";
import { addDays, mondayOf, sundayOf } from "../../lib/calendar.ts";
import { notBlocked } from "../results/blocks.ts";
import type { Table } from "../results/ranks.ts";
import { dailyPeriod } from "../results/record.ts";

// The league's totals are kept as the tables of a game of its own, so they are ranked, hidden and
// deleted as any other table is.

const DAYS_COUNTED = 5;

const LEAGUE = { game: "league", variant: "" };
const FOR_EVER = "9999-12-31";
/** A player brings up to a week of rows with them. */
const PLAYERS_A_BATCH = 25;

type Points = Tables["league_points"];

/** One server's day, as it stood when it closed. */
export interface ClosedDay {
  scope: string;
  day: string;
  closedAt: number;
}

export const leagueDay = (scope: string, day: string): Required<Table> => ({
  scope,
  ...LEAGUE,
  period: `day:${day}`,
});

/** The table of the week that holds this date. */
export const leagueWeek = (scope: string, day: string): Required<Table> => ({
  scope,
  ...LEAGUE,
  period: `week:${mondayOf(day)}`,
});

/** The `sort` of the best results in one variant of a daily. Blocked members take nobody's place. */
export async function bestSorts(
  db: Db,
  closed: ClosedDay,
  table: { game: string; variant: string },
  limit: number,
): Promise<number[]> {
  const rows = await finishes(db, closed)
    .where((row) => row.and(table))
    .where(notBlocked("player", closed.scope))
    .orderBy("sort")
    .limit(limit)
    .execute();
  return rows.map(({ sort }) => sort);
}

/**
 * Gives their points to some of a day's players, those whose ids come next after `after`. Doing it
 * twice changes nothing. It returns the last of them, or nothing when no player is left.
 */
export async function scorePlayers(
  db: Db,
  closed: ClosedDay,
  after: string,
  pointsFor: (game: string, sort: number) => number,
): Promise<string | undefined> {
  const { scope, day } = closed;
  const visits = await db
    .selectFrom("daily_visits")
    .select("player")
    .where((row) => row.and({ day, scope }))
    .where("player", ">", after)
    .orderBy("player")
    .limit(PLAYERS_A_BATCH)
    .execute();
  const players = visits.map(({ player }) => player);
  if (players.length === 0) return undefined;
  const rows = await finishes(db, closed).where("player", "in", players).execute();
  if (rows.length > 0) {
    await db
      .insertInto("league_points")
      .values(
        rows.map(({ player, game, sort }) => ({
          scope,
          player,
          day,
          game,
          points: pointsFor(game, sort),
        })),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await addUp(db, scope, day, players);
  }
  return players.at(-1);
}

/** Takes one game's points from a member, a day at a time, and corrects their totals. */
export function removeGamePoints(which: Pick<Points, "scope" | "player" | "game">): BatchStep {
  return async (db) => {
    const first = await db
      .selectFrom("league_points")
      .select("day")
      .where((row) => row.and(which))
      .limit(1)
      .executeTakeFirst();
    if (!first) return 0;
    await db
      .deleteFrom("league_points")
      .where((row) => row.and({ ...which, ...first }))
      .execute();
    await addUp(db, which.scope, first.day, [which.player]);
    return ROWS_A_BATCH;
  };
}

function finishes(db: Db, { scope, day, closedAt }: ClosedDay) {
  // With fewer columns, SQLite would prefer the index that holds them all, and read the whole server.
  return db
    .selectFrom("period_bests")
    .selectAll()
    .where((row) => row.and({ scope, period: dailyPeriod(day).period }))
    .where("at", "<=", closedAt);
}

/** Writes these players' totals for a day and for its week. */
async function addUp(db: Db, scope: string, day: string, players: string[]): Promise<void> {
  const days = await db
    .selectFrom("league_points")
    .select(["player", "day", sql<number>`sum(points)`.as("points")])
    .where("scope", "=", scope)
    .where("player", "in", players)
    .where((row) => row.between("day", mondayOf(day), sundayOf(day)))
    .groupBy(["player", "day"])
    .orderBy("points", "desc")
    .execute();
  const [dayTable, weekTable] = [leagueDay(scope, day), leagueWeek(scope, day)];
  const totals = players.flatMap((player): PeriodBestRow[] => {
    const own = days.filter((it) => it.player === player);
    const total = (counted: typeof own) => {
      const score = counted.reduce((sum, { points }) => sum + points, 0);
      return { player, score, sort: -score, at: 0 };
    };
    return [
      // The next day's post shows this table, and may be edited until the day after.
      { ...dayTable, ...total(own.filter((it) => it.day === day)), last_day: addDays(day, 1) },
      { ...weekTable, ...total(own.slice(0, DAYS_COUNTED)), last_day: FOR_EVER },
    ].filter(({ score }) => score > 0);
  });
  await db
    .deleteFrom("period_bests")
    .where((row) => row.and({ scope, ...LEAGUE }))
    .where("player", "in", players)
    .where("period", "in", [dayTable.period, weekTable.period])
    .execute();
  if (totals.length > 0) await db.insertInto("period_bests").values(totals).execute();
}
