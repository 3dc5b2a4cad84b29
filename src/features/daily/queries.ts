import { sql } from "kysely";
import type { BatchStep } from "../../db/batches.ts";
import { deleteSome } from "../../db/batches.ts";
import type { Db, ResultRow } from "../../db/schema.ts";
import { addDays, oldestLiveDay } from "../../lib/calendar.ts";
import { dailyResults } from "../results/history.ts";
import { dailyPeriod, enterInPeriod, recordResult } from "../results/record.ts";
import { noteFinish } from "./server-days.ts";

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
  const results = await dailyResults(db, player, day);
  for (const result of results) await enterInPeriod(db, scope, dailyPeriod(day), result);
  if (results[0]) await noteFinish(db, scope, day, results[0].at);
}

/** Stores a daily result, and puts it on the table of each server that its player has visited that day. */
export async function recordDaily(db: Db, result: ResultRow): Promise<void> {
  await recordResult(db, result);
  const { player, day } = result;
  if (day === null) return;
  const visits = await db
    .selectFrom("daily_visits")
    .select("scope")
    .where((row) => row.and({ player, day }))
    // Two transactions that took the same servers in different orders could deadlock.
    .orderBy("scope")
    .execute();
  for (const { scope } of visits) {
    await enterInPeriod(db, scope, dailyPeriod(day), result);
    await noteFinish(db, scope, day, result.at);
  }
}

/**
 * An attempt is kept until its date has ended everywhere. A table is kept a day longer, as
 * yesterday's, and for as long as any server has still to score that day.
 */
export async function forgetOldDays(db: Db, now: number): Promise<BatchStep[]> {
  const oldest = oldestLiveDay(now);
  const unscored = await db
    .selectFrom("server_days")
    .select("day")
    .where("scored", "=", sql.lit(0))
    .orderBy("day")
    .limit(1)
    .executeTakeFirst();
  const yesterday = addDays(oldest, -1);
  const kept = unscored && unscored.day < yesterday ? unscored.day : yesterday;
  return [
    deleteSome("daily_attempts", sql`day < ${oldest}`),
    deleteSome("shares", sql`day < ${oldest}`),
    deleteSome("daily_visits", sql`day < ${kept}`),
    deleteSome("period_bests", sql`last_day < ${kept}`),
  ];
}

/** A smaller crowd would make the figure meaningless, and could give away one player's score. */
const MIN_COMPARED = 20;

/** The percentage of that daily's other players, in every server, whom a ranked result beats. */
export async function percentBeaten(
  db: Db,
  { day, game, sort }: ResultRow,
): Promise<number | undefined> {
  if (day === null || sort === null) return undefined;
  const { players, beaten } = await db
    .selectFrom("daily_counts")
    .select([
      sql<number>`sum(players)`.as("players"),
      sql<number>`sum(case when sort > ${sort} then players else 0 end)`.as("beaten"),
    ])
    .where((row) => row.and({ day, game }))
    .executeTakeFirstOrThrow();
  return players < MIN_COMPARED ? undefined : Math.floor((100 * beaten) / (players - 1));
}
