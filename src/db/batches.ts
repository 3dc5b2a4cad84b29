import { setImmediate as nextTurn } from "node:timers/promises";
import { type Expression, type RawBuilder, type SqlBool, sql } from "kysely";
import type { Shards } from "../lib/shards.ts";
import type { Db } from "./schema.ts";
import type { Store } from "./store.ts";

/** So few that a batch holds up a click for a few milliseconds, even in the largest table. */
export const ROWS_A_BATCH = 100;

/** Changes at most `ROWS_A_BATCH` rows, and returns how many. Running it again does the next ones. */
export type BatchStep = (db: Db) => Promise<number>;

const PRIMARY_KEYS = {
  results: "id",
  saves: "id",
  replays: "id",
  bests: "scope, game, variant, player",
  period_bests: "player, scope, period, game, variant",
  members: "scope, player",
  names: "scope, player",
  preferences: "player",
  shares: "player, day, channel",
  daily_attempts: "day, hash",
  daily_visits: "day, scope, player",
  daily_homes: "player",
  skipped_days: "scope, day",
  league_stars: "scope, player, day, game",
  league_weeks: "scope, monday",
  server_settings: "scope",
  server_days: "scope, day",
  server_tasks: "scope, task",
  posts: "scope, kind, day, channel",
  role_grants: "scope, role, player",
  blocks: "scope, player",
} as const;

type BatchTable = keyof typeof PRIMARY_KEYS;
type Sql = RawBuilder<unknown>;

export function deleteSome(table: BatchTable, where: Sql): BatchStep {
  return (db) => affected(db, sql`delete from ${sql.table(table)} where ${someRows(table, where)}`);
}

/** The change must stop a row from matching `where`, or the batches would never end. */
export function updateSome(table: BatchTable, change: Sql, where: Sql): BatchStep {
  return (db) =>
    affected(db, sql`update ${sql.table(table)} set ${change} where ${someRows(table, where)}`);
}

/** Runs each step until it has nothing left. Clicks are answered between the batches. */
export async function runInBatches(
  store: Store,
  steps: readonly BatchStep[],
  signal?: AbortSignal,
): Promise<void> {
  for (const step of steps) {
    do await store.betweenBatches(signal);
    while ((await store.transact(step)) === ROWS_A_BATCH);
  }
}

/**
 * Reads a long list, `ROWS_A_BATCH` rows at a time, and lets clicks be answered in between. Each
 * batch is returned as JSON, because text crosses to the worker far faster than objects do.
 */
export async function readInBatches<Row>(
  rowsAfter: (last: Row | undefined) => Promise<Row[]>,
): Promise<string[]> {
  const batches: string[] = [];
  let rows: Row[] = [];
  do {
    await nextTurn();
    rows = await rowsAfter(rows.at(-1));
    if (rows.length > 0) batches.push(JSON.stringify(rows));
  } while (rows.length === ROWS_A_BATCH);
  return batches;
}

function someRows(table: BatchTable, where: Sql): Sql {
  const key = sql.raw(PRIMARY_KEYS[table]);
  return sql`(${key}) in (select ${key} from ${sql.table(table)} where ${where} limit ${sql.lit(ROWS_A_BATCH)})`;
}

async function affected(db: Db, statement: Sql): Promise<number> {
  return Number((await statement.execute(db)).numAffectedRows ?? 0);
}

export function inShards({ count, ids }: Shards): Expression<SqlBool> {
  return sql<SqlBool>`shard_key % ${count} in (${sql.join(ids)})`;
}
