// Queries that find sessions. Reading or changing one is for the engine.

import { type SqlBool, sql } from "kysely";
import { inShards, ROWS_A_BATCH } from "../db/batches.ts";
import type { Db } from "../db/schema.ts";
import type { Shards } from "../lib/shards.ts";
import { shardKey } from "../lib/shards.ts";
import type { SessionRow } from "./session-store.ts";

/** Some of the sessions that may not have been touched since then. `touched_at` says if they were. */
export function idleCandidates(
  db: Db,
  shards: Shards,
  since: number,
): Promise<Pick<SessionRow, "id" | "version" | "touched_at">[]> {
  return db
    .selectFrom("sessions")
    .select(["id", "version", "touched_at"])
    .where("idle_check_at", "<=", since)
    .where(inShards(shards))
    .limit(ROWS_A_BATCH)
    .execute();
}

/** The session is not looked at again until it has been idle since this time. */
export async function postponeIdleCheck(db: Db, id: string, time: number): Promise<void> {
  await db.updateTable("sessions").set({ idle_check_at: time }).where("id", "=", id).execute();
}

export async function isRunLive(db: Db, run: string): Promise<boolean> {
  return (await ids(selectIds(db).where("run", "=", run))).length > 0;
}

export async function countLiveSessions(db: Db, shards: Shards, tag: string): Promise<number> {
  const { live } = await db
    .selectFrom("sessions")
    .select((row) => row.fn.countAll<number>().as("live"))
    .where("tag", "=", tag)
    .where("run", "is not", null)
    .where(inShards(shards))
    .executeTakeFirstOrThrow();
  return live;
}

/** Parents come before their children. */
export function sessionIdsOfPlayer(db: Db, player: string): Promise<string[]> {
  const query = db
    .selectFrom("session_players")
    .select("session as id")
    .where("player", "=", player);
  return ids(query.orderBy(sql`length(session)`));
}

/** Some of the sessions that count in a server, or else some that have their board there. */
export async function sessionIdsOfServer(db: Db, guildId: string): Promise<string[]> {
  const some = selectIds(db).limit(ROWS_A_BATCH);
  const counting = await ids(some.where("scope", "=", guildId));
  if (counting.length > 0) return counting;
  // Two servers can share a shard key, so the stored board settles it.
  return ids(
    some
      .where("shard_key", "=", shardKey(guildId))
      .where("data", "like", `%"guildId":"${guildId}"%`),
  );
}

/** Some of the live solo sessions that would add to these scores. */
export function soloSessionIds(
  db: Db,
  scores: { scope: string; player?: string; game?: string },
): Promise<string[]> {
  const { scope, player, game = "%" } = scores;
  const some = selectIds(db).limit(ROWS_A_BATCH);
  // Keys start with their mode, and no other mode's name sorts between these two.
  if (player === undefined)
    return ids(some.where("scope", "=", scope).where("key", ">", "solo").where("key", "<", "solp"));
  const own = db.selectFrom("session_players").select("session").where("player", "=", player);
  // Joining the columns hides them from the planner, which would start from the whole server.
  return ids(
    some.where("id", "in", own).where(sql<SqlBool>`scope || key like ${`${scope}solo:${game}:%`}`),
  );
}

const selectIds = (db: Db) => db.selectFrom("sessions").select("id");

async function ids(query: { execute(): Promise<{ id: string }[]> }): Promise<string[]> {
  return (await query.execute()).map(({ id }) => id);
}
