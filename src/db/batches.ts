import { setImmediate as nextTurn } from "node:timers/promises";
import { type Expression, type RawBuilder, type SqlBool, sql } from "kysely";
import type { Shards } from "../lib/shards.ts";
import type { Db, Tables } from "./schema.ts";
import type { Store } from "./store.ts";

/** So few that a batch holds up a click for a few milliseconds, even in the largest table. */
export const ROWS_A_BATCH = 100;

/** Changes at most `ROWS_A_BATCH` rows, and returns true if it may have more to do. */
export type BatchStep = (db: Db) => Promise<boolean>;

/** Names a table, and the columns by which a batch picks its rows. */
export interface BatchTable {
  name: keyof Tables;
  primaryKey: readonly string[];
}

export type Sql = RawBuilder<unknown>;

export function deleteSome(table: BatchTable, where: Sql): BatchStep {
  return (db) =>
    changeSome(db, sql`delete from ${sql.table(table.name)} where ${someRows(table, where)}`);
}

/** The change must stop a row from matching `where`, or the batches would never end. */
export function updateSome(table: BatchTable, change: Sql, where: Sql): BatchStep {
  return (db) =>
    changeSome(
      db,
      sql`update ${sql.table(table.name)} set ${change} where ${someRows(table, where)}`,
    );
}

/** Runs each step until it has nothing left. Clicks are answered between the batches. */
export async function runInBatches(
  store: Store,
  steps: readonly BatchStep[],
  signal?: AbortSignal,
): Promise<void> {
  for (const step of steps) {
    do await store.betweenBatches(signal);
    while (await store.transact(step));
  }
}

/**
 * Reads a long list, `ROWS_A_BATCH` rows at a time, and lets clicks be answered in between. Each
 * batch is returned as JSON in bytes, which cross to the worker far faster than objects do.
 */
export async function readInBatches<Row>(
  rowsAfter: (last: Row | undefined) => Promise<Row[]>,
  describe: (rows: Row[]) => unknown = (rows) => rows,
): Promise<Buffer[]> {
  const batches: Buffer[] = [];
  let rows: Row[] = [];
  do {
    await nextTurn();
    rows = await rowsAfter(rows.at(-1));
    if (rows.length > 0) batches.push(Buffer.from(JSON.stringify(await describe(rows))));
  } while (rows.length === ROWS_A_BATCH);
  return batches;
}

function someRows(table: BatchTable, where: Sql): Sql {
  const key = sql.join(table.primaryKey.map((column) => sql.ref(column)));
  return sql`(${key}) in (select ${key} from ${sql.table(table.name)} where ${where} limit ${sql.lit(ROWS_A_BATCH)})`;
}

async function changeSome(db: Db, statement: Sql): Promise<boolean> {
  return Number((await statement.execute(db)).numAffectedRows) === ROWS_A_BATCH;
}

export function inShards({ count, ids }: Shards): Expression<SqlBool> {
  return sql<SqlBool>`shard_key % ${count} in (${sql.join(ids)})`;
}
