import { sql } from "kysely";
import type { Session } from "../../engine/session.ts";
import { dmScope } from "../../lib/scope.ts";
import { shardKey } from "../../lib/shards.ts";
import { releaseName } from "./names.ts";
import type { Db } from "./schema.ts";

// Each function that deletes runs several statements: call it in a transaction.

/** A server's scores, or one member's share of them. */
export type Scores = { scope: string } | { scope: string; player: string };

/** The scope of a row's own player, where what is theirs goes when a server lets go of it. */
const OWN_SCOPE = sql<string>`${sql.lit(dmScope(""))} || player`;

/** Every session that names the player. An opponent's race board can, by its scope alone. */
export async function sessionsOfPlayer(db: Db, player: string): Promise<Session[]> {
  const query = db.selectFrom("sessions").select("data");
  return parsed(query.where((row) => row.or({ player, opponent: player, scope: dmScope(player) })));
}

/** The sessions that count in a server or have their board there. */
export async function sessionsOfServer(db: Db, guildId: string): Promise<Session[]> {
  const query = db.selectFrom("sessions").select("data");
  const near = query.where((row) => row.or({ scope: guildId, shard_key: shardKey(guildId) }));
  // Two servers can share a shard key.
  return (await parsed(near)).filter(({ home, board }) => [home, board.guildId].includes(guildId));
}

/** The solo games that would add to these scores. */
export async function soloSessionsOf(db: Db, scores: Scores): Promise<Session[]> {
  const query = db.selectFrom("sessions").select("data");
  const sessions = await parsed(query.where((row) => row.and(scores)));
  return sessions.filter(({ slot }) => slot === "solo");
}

async function parsed(query: { execute(): Promise<{ data: string }[]> }): Promise<Session[]> {
  return (await query.execute()).map(({ data }) => JSON.parse(data) as Session);
}

export async function deletePlayer(db: Db, player: string): Promise<void> {
  const names = await db.selectFrom("names").select("scope").where("player", "=", player).execute();
  for (const { scope } of names) await releaseName(db, scope, player);
  for (const table of ["results", "bests", "saves", "daily_visits"] as const) {
    await db.deleteFrom(table).where("player", "=", player).execute();
  }
}

export async function deleteServer(db: Db, scope: string): Promise<void> {
  await deleteScores(db, { scope });
  for (const table of ["names", "daily_visits"] as const) {
    await db.deleteFrom(table).where("scope", "=", scope).execute();
  }
  await db.deleteFrom("servers").where("id", "=", scope).execute();
}

/**
 * Saves and daily results are the player's own, so they stay, but no longer count in the server:
 * loading a save cannot bring a score back.
 */
export async function deleteScores(db: Db, scores: Scores): Promise<void> {
  const { scope: home, ...owner } = scores;
  await db
    .updateTable("saves")
    .set({ home: OWN_SCOPE })
    .where((row) => row.and({ home, ...owner }))
    .execute();
  await db
    .updateTable("results")
    .set({ scope: OWN_SCOPE })
    .where((row) => row.and({ ...scores, slot: "daily" }))
    .execute();
  for (const table of ["results", "bests"] as const) {
    await db
      .deleteFrom(table)
      .where((row) => row.and(scores))
      .execute();
  }
}

/** Keeps the daily results so far off the server's tables, even if /daily is run there again. */
export async function clearDailyTables(db: Db, scores: Scores, now: number): Promise<void> {
  await db
    .updateTable("daily_visits")
    .set({ cleared_at: now })
    .where((row) => row.and(scores))
    .execute();
}

export async function hasScores(db: Db, scores: Scores): Promise<boolean> {
  for (const table of ["bests", "results", "daily_visits"] as const) {
    const rows = db
      .selectFrom(table)
      .select("scope")
      .where((row) => row.and(scores));
    if (await rows.limit(1).executeTakeFirst()) return true;
  }
  return false;
}
