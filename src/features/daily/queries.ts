import { sql } from "kysely";
import { deleteSome } from "../../db/batches.ts";
import { prepared } from "../../db/prepared.ts";
import type { Db, Tables } from "../../db/schema.ts";
import { scheduleTask } from "../../db/task-queue.ts";
import { addDays, oldestLiveDay } from "../../lib/calendar.ts";
import { addStars, stillCounts } from "../league/standings.ts";
import { dailyResults } from "../results/history.ts";
import type { Table } from "../results/ranks.ts";
import { dailyPeriod, enterInPeriod, recordResult } from "../results/record.ts";
import type { ResultRow } from "../results/tables.ts";
import { oldestTableDay } from "../results/tables.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable } from "../table-spec.ts";

/** Larger than any difference between two scores, so that stars come first in a daily's table. */
const STAR_WEIGHT = 1_000_000;
/** How many days a result can be shared for, once its date has ended everywhere. */
const DAYS_SHARED = 7;

// A whole server may start a daily within seconds, so the queries of a start are compiled once.
const selectAttempt = prepared((db, attempt: Tables["daily_attempts"]) =>
  db
    .selectFrom("daily_attempts")
    .select("day")
    .where((row) => row.and(attempt)),
);
const insertVisit = prepared((db, visit: Tables["daily_visits"]) =>
  db
    .insertInto("daily_visits")
    .values(visit)
    .onConflict((conflict) => conflict.doNothing()),
);

export async function hasAttempt(db: Db, day: string, hash: string): Promise<boolean> {
  return (await selectAttempt(db, { day, hash })).rows.length > 0;
}

export async function addAttempt(db: Db, day: string, hash: string): Promise<void> {
  await db
    .insertInto("daily_attempts")
    .values({ day, hash })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** One game's table for a date. All of the game's variants share it. */
export const dailyTable = (scope: string, game: string, day: string): Required<Table> => ({
  scope,
  game,
  variant: "",
  period: dailyPeriod(day).period,
});

/** The stars behind a `sort` on a daily's table. */
export const toStars = (sort: number): number => Math.abs(Math.round(sort / STAR_WEIGHT));

export const oldestSharedDay = (now: number): string => addDays(oldestLiveDay(now), -DAYS_SHARED);

/**
 * The player's results of that day count in this server from now on. It returns whether they had
 * any to bring. Run it in a transaction.
 */
export async function addVisit(
  db: Db,
  day: string,
  scope: string,
  player: string,
): Promise<boolean> {
  const { numAffectedRows: isNew } = await insertVisit(db, { day, scope, player });
  // Results that a manager has cleared must not come back at a later visit.
  if (!isNew) return false;
  const results = await dailyResults(db, player, day);
  for (const result of results) await countInServer(db, scope, day, result);
  return results.length > 0;
}

/** Stores a daily result, and counts it in each server that its player has visited that day. */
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
  for (const { scope } of visits) await countInServer(db, scope, day, result);
}

/** Puts a result on a server's table, in its league, in its streak and on its post. */
async function countInServer(db: Db, scope: string, day: string, result: ResultRow): Promise<void> {
  const { player, game, sort, at } = result;
  if (!(await stillCounts(db, scope, day, at))) return;
  const stars = result.stars ?? 0;
  const entry = { ...result, variant: "", sort: sort === null ? null : sort - stars * STAR_WEIGHT };
  await enterInPeriod(db, scope, dailyPeriod(day), entry);
  await addStars(db, { scope, player, day, game, stars });
  await db
    .insertInto("server_days")
    .values({ scope, day })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  if ((await readSettings(db, scope)).channel) await scheduleTask(db, scope, "edit", at);
}

/** Whether any daily of the player's has earned exactly that many stars. */
export async function hasEarnedStars(db: Db, player: string, stars: number): Promise<boolean> {
  const row = await db
    .selectFrom("results")
    .select("id")
    .where((row) => row.and({ player, stars }))
    .where("day", "is not", null)
    .limit(1)
    .executeTakeFirst();
  return row !== undefined;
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

declare module "../../db/schema.ts" {
  interface Tables {
    /** A keyed hash of player and game: it outlives the player's data, until the date has ended everywhere. */
    daily_attempts: { day: string; hash: string };
    /** Where a player ran /daily, and so where that day's results show. */
    daily_visits: { day: string; scope: string; player: string };
    /** How many players on this bot made each score in each daily. */
    daily_counts: { day: string; game: string; sort: number; players: number };
    /** The dates on which anyone finished a daily, which make the server's streak. */
    server_days: { scope: string; day: string };
  }
}

export const DAILY_ATTEMPTS: TableSpec = defineTable({
  name: "daily_attempts",
  primaryKey: ["day", "hash"],
  outlastsRestore: true,
  expire: (now) => [deleteSome(DAILY_ATTEMPTS, sql`day < ${oldestLiveDay(now)}`)],
});

export const DAILY_VISITS: TableSpec = defineTable({
  name: "daily_visits",
  primaryKey: ["day", "scope", "player"],
  player: {
    column: "player",
    export: { list: "dailyVisits", describe: ({ day, scope }) => ({ day, server: scope }) },
  },
  server: { column: "scope" },
  expire: (now) => [deleteSome(DAILY_VISITS, sql`day < ${oldestTableDay(now)}`)],
});

export const DAILY_COUNTS = defineTable({
  name: "daily_counts",
  primaryKey: ["day", "game", "sort"],
});

export const SERVER_DAYS = defineTable({
  name: "server_days",
  primaryKey: ["scope", "day"],
  server: { column: "scope" },
});
