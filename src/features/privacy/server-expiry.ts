import { inShards } from "../../db/batches.ts";
import { BATCH_ROWS } from "../../db/connection.ts";
import type { Db } from "../../db/schema.ts";
import { chunks } from "../../lib/chunks.ts";
import { type Shards, shardKey } from "../../lib/shards.ts";

/** Notes which of these shards' servers have the bot. Any other was removed now, if not before. */
export async function noteServers(
  db: Db,
  shards: Shards,
  present: ReadonlySet<string>,
  now: number,
): Promise<void> {
  const rows = await db
    .selectFrom("servers")
    .select("id")
    .where("removed_at", "is", null)
    .where(inShards(shards))
    .execute();
  const known = new Set(rows.map(({ id }) => id));
  const changes = [
    ...[...present].filter((id) => !known.has(id)).map((id) => ({ id, removed_at: null })),
    ...[...known].filter((id) => !present.has(id)).map((id) => ({ id, removed_at: now })),
  ];
  for (const batch of chunks(changes, BATCH_ROWS)) {
    await db
      .insertInto("servers")
      .values(batch.map((change) => ({ ...change, shard_key: shardKey(change.id) })))
      .onConflict((conflict) =>
        conflict
          .column("id")
          .doUpdateSet((row) => ({ removed_at: row.ref("excluded.removed_at") })),
      )
      .execute();
  }
}

export async function serversRemovedBy(db: Db, shards: Shards, time: number): Promise<string[]> {
  const rows = await db
    .selectFrom("servers")
    .select("id")
    .where("removed_at", "<=", time)
    .where(inShards(shards))
    .execute();
  return rows.map(({ id }) => id);
}
