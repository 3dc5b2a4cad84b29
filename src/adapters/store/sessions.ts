// Queries that find sessions. Reading or changing one is for the engine.

import { type Expression, type SqlBool, sql } from "kysely";
import type { Shards } from "../../lib/shards.ts";
import { shardKey } from "../../lib/shards.ts";
import type { Db } from "./schema.ts";

export function idleSessions(
  db: Db,
  shards: Shards,
  since: number,
): Promise<{ id: string; version: number }[]> {
  return db
    .selectFrom("sessions")
    .select(["id", "version"])
    .where("touched_at", "<=", since)
    .where(inShards(shards))
    .execute();
}

export function liveSessionIds(db: Db, shards: Shards, tag: string): Promise<string[]> {
  return ids(
    selectIds(db).where("tag", "=", tag).where("run", "is not", null).where(inShards(shards)),
  );
}

export function countLiveSessions(
  db: Db,
  shards: Shards,
): Promise<{ tag: string; live: number }[]> {
  return db
    .selectFrom("sessions")
    .select((row) => ["tag", row.fn.count<number>("run").as("live")])
    .where(inShards(shards))
    .groupBy("tag")
    .execute();
}

/** Parents come before their children. */
export function sessionIdsOfPlayer(db: Db, player: string): Promise<string[]> {
  const query = db
    .selectFrom("session_players")
    .select("session as id")
    .where("player", "=", player);
  return ids(query.orderBy(sql`length(session)`));
}

/** The sessions that count in a server or have their board there. */
export function sessionIdsOfServer(db: Db, guildId: string): Promise<string[]> {
  // Two servers can share a shard key, so the stored board settles it.
  const isHere = sql<SqlBool>`shard_key = ${shardKey(guildId)} and data like ${`%"guildId":"${guildId}"%`}`;
  return ids(selectIds(db).where((row) => row.or([row("scope", "=", guildId), isHere])));
}

/** The live sessions that count in a scope and whose key starts so. It may be one player's alone. */
export function sessionIdsByKey(
  db: Db,
  keyPrefix: string,
  { scope, player }: { scope: string; player?: string },
): Promise<string[]> {
  const query = selectIds(db).where("scope", "=", scope).where("key", "like", `${keyPrefix}%`);
  if (player === undefined) return ids(query);
  const own = db.selectFrom("session_players").select("session").where("player", "=", player);
  return ids(query.where("id", "in", own));
}

export function inShards({ count, ids }: Shards): Expression<SqlBool> {
  return sql<SqlBool>`shard_key % ${count} in (${sql.join(ids)})`;
}

const selectIds = (db: Db) => db.selectFrom("sessions").select("id");

async function ids(query: { execute(): Promise<{ id: string }[]> }): Promise<string[]> {
  return (await query.execute()).map(({ id }) => id);
}
