import { inShards } from "../../db/batches.ts";
import { BATCH_ROWS } from "../../db/connection.ts";
import type { Db } from "../../db/schema.ts";
import { DAY } from "../../lib/clock.ts";
import { chunks } from "../../lib/collections.ts";
import { type Shards, shardKey } from "../../lib/shards.ts";
import type { App } from "../app.ts";
import type { Job } from "../feature.ts";
import { defineTable } from "../table-spec.ts";

/** Notes which of these shards' servers have the bot. Any other was removed now, if not before. */
async function noteServers(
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

async function serversRemovedBy(db: Db, shards: Shards, time: number): Promise<string[]> {
  const rows = await db
    .selectFrom("servers")
    .select("id")
    .where("removed_at", "<=", time)
    .where(inShards(shards))
    .execute();
  return rows.map(({ id }) => id);
}

const KEEP_AFTER_REMOVAL = 30 * DAY;

/** Deletes the data of each server that removed the bot a month ago. */
export function forgetRemovedServers({ store, shards, erasures, clock, gateway }: App): Job {
  let noted = 0;
  return async () => {
    const { ids, revision } = gateway.membership;
    if (!gateway.isUp) return;
    if (revision !== noted) await store.transact((db) => noteServers(db, shards, ids, clock.now()));
    noted = revision;
    for (const id of await serversRemovedBy(store.db, shards, clock.now() - KEEP_AFTER_REMOVAL))
      await erasures.eraseServer(id);
  };
}

declare module "../../db/schema.ts" {
  interface Tables {
    /** The servers that the bot is or was a member of. */
    servers: { id: string; shard_key: number; removed_at: number | null };
  }
}

export const SERVERS = defineTable({
  name: "servers",
  primaryKey: ["id"],
  server: { column: "id" },
});
