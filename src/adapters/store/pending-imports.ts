import { type Shards, shardKey } from "../../lib/shards.ts";
import { ROWS_A_BATCH } from "./batches.ts";
import type { Db, ImportRow } from "./schema.ts";
import { importEntries } from "./score-import.ts";
import { inShards } from "./sessions.ts";
import type { Store } from "./store.ts";

// A file is held from its preview until its last batch is written. So what is imported is what was
// shown, and both the question and the import survive a restart.

type ImportKey = Pick<ImportRow, "id" | "scope">;

/** Each batch is a list of at most `ROWS_A_BATCH` entries, in JSON. */
export async function holdImport(
  store: Store,
  pending: ImportKey & { at: number },
  batches: readonly string[],
): Promise<void> {
  const { id, scope, at } = pending;
  const row: ImportRow = { ...pending, shard_key: shardKey(scope), state: "asked" };
  await store.write((db) => db.insertInto("imports").values(row).execute());
  for (const [index, entries] of batches.entries()) {
    await store.betweenBatches();
    // The earlier best is listed first in a tie, so rising times keep the file's order.
    const batch = { id, at: at - (batches.length - index) * ROWS_A_BATCH, entries };
    await store.write((db) => db.insertInto("import_batches").values(batch).execute());
  }
}

/** Both answers return false if the other came first, or if the import is no longer held. */
export const confirmImport = (db: Db, key: ImportKey): Promise<boolean> =>
  answer(db, key, "confirmed");

export const cancelImport = (db: Db, key: ImportKey): Promise<boolean> =>
  answer(db, key, "cancelled");

async function answer(db: Db, key: ImportKey, state: ImportRow["state"]): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("imports")
    .set({ state })
    .where((row) => row.and(key))
    .where("state", "in", ["asked", state])
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

/** Writes the batches of a confirmed import, or drops those of a cancelled one. */
export async function finishImport(store: Store, id: string, signal?: AbortSignal): Promise<void> {
  do await store.betweenBatches(signal);
  while (await store.transact((db) => takeBatch(db, id)));
}

async function takeBatch(db: Db, id: string): Promise<boolean> {
  // As an update it locks the row, so that the job and the press cannot take the same batch.
  const pending = await db
    .updateTable("imports")
    .set({ id })
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();
  if (!pending) return false;
  const batch = await db
    .selectFrom("import_batches")
    .selectAll()
    .where("id", "=", id)
    .orderBy("at")
    .limit(1)
    .executeTakeFirst();
  if (!batch) {
    await db.deleteFrom("imports").where("id", "=", id).execute();
    return false;
  }
  if (pending.state === "confirmed")
    await importEntries(db, pending.scope, JSON.parse(batch.entries), batch.at);
  await db.deleteFrom("import_batches").where("id", "=", id).where("at", "=", batch.at).execute();
  return true;
}

/** The imports that have been answered, or that were asked about no later than `askedBy`. */
export function dueImports(db: Db, shards: Shards, askedBy: number): Promise<ImportKey[]> {
  return db
    .selectFrom("imports")
    .select(["id", "scope"])
    .where((row) => row.or([row("state", "!=", "asked"), row("at", "<=", askedBy)]))
    .where(inShards(shards))
    .execute();
}
