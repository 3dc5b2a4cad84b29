import { sql } from "kysely";
import { streakOf } from "../../lib/calendar.ts";
import type { BatchStep } from "./batches.ts";
import { deleteSome } from "./batches.ts";
import { dailyPeriod, enterInPeriod } from "./periods.ts";
import type { Db, ResultRow } from "./schema.ts";

export async function hasAttempt(db: Db, day: string, hash: string): Promise<boolean> {
  const row = await db
    .selectFrom("daily_attempts")
    .select("day")
    .where((row) => row.and({ day, hash }))
    .executeTakeFirst();
  return row !== undefined;
}

export async function addAttempt(db: Db, day: string, hash: string): Promise<void> {
  await db
    .insertInto("daily_attempts")
    .values({ day, hash })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The player's results of that day show in this server from now on. Run it in a transaction. */
export async function addVisit(db: Db, day: string, scope: string, player: string): Promise<void> {
  const isNew = await db
    .insertInto("daily_visits")
    .values({ day, scope, player })
    .onConflict((conflict) => conflict.doNothing())
    .returning("day")
    .executeTakeFirst();
  // Results that a manager has cleared must not come back at a later visit.
  if (!isNew) return;
  for (const result of await dailyResults(db, player, day))
    await enterInPeriod(db, scope, dailyPeriod(day), result);
}

/** Puts a new daily result on the table of each server that its player has visited that day. */
export async function enterDaily(db: Db, result: ResultRow): Promise<void> {
  const { player, day } = result;
  if (day === null) return;
  const visits = await db
    .selectFrom("daily_visits")
    .select("scope")
    .where((row) => row.and({ player, day }))
    .execute();
  for (const { scope } of visits) await enterInPeriod(db, scope, dailyPeriod(day), result);
}

/** Only the tables of today and of this week are ever shown, so earlier ones have no use. */
export function forgetDaysBefore(day: string): BatchStep[] {
  return [
    deleteSome("daily_attempts", sql`day < ${day}`),
    deleteSome("daily_visits", sql`day < ${day}`),
    deleteSome("period_bests", sql`last_day < ${day}`),
  ];
}

export function dailyResults(db: Db, player: string, day: string): Promise<ResultRow[]> {
  return db
    .selectFrom("results")
    .selectAll()
    .where((row) => row.and({ player, day }))
    .execute();
}

const DAYS_A_QUERY = 32;

/** The days in a row, up to `day`, on which the player finished a daily. It reads no further back. */
export async function dailyStreak(db: Db, player: string, day: string): Promise<number> {
  const days: string[] = [];
  for (;;) {
    const rows = await db
      .selectFrom("results")
      .select("day")
      .distinct()
      .where("player", "=", player)
      .where("day", days.length === 0 ? "<=" : "<", days.at(-1) ?? day)
      .orderBy("day", "desc")
      .limit(DAYS_A_QUERY)
      .$narrowType<{ day: string }>()
      .execute();
    days.push(...rows.map((row) => row.day));
    const streak = streakOf(days, day);
    if (rows.length < DAYS_A_QUERY || streak < days.length) return streak;
  }
}

/** The player's best daily in one game and variant, in one scope or in all. */
export function bestDaily(
  db: Db,
  which: Pick<ResultRow, "player" | "game" | "variant"> & { scope?: string },
): Promise<Pick<ResultRow, "score" | "sort"> | undefined> {
  return db
    .selectFrom("results")
    .select(["score", "sort"])
    .where((row) => row.and(which))
    .where("day", "is not", null)
    .where("sort", "is not", null)
    .orderBy("sort")
    .limit(1)
    .executeTakeFirst();
}
