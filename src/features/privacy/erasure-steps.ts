import { sql } from "kysely";
import type { BatchStep } from "../../db/batches.ts";
import { deleteSome, inShards, ROWS_A_BATCH, updateSome } from "../../db/batches.ts";
import type { Db, ErasureRow } from "../../db/schema.ts";
import { dmScope } from "../../lib/scope.ts";
import type { Shards } from "../../lib/shards.ts";
import { removeGameStars } from "../league/standings.ts";
import { hideBlocks } from "../results/blocks.ts";
import { noteTablesChanged } from "../settings/server-settings.ts";

/** A server's scores, or one member's share of them, or that member's in one game. */
export type Scores =
  | { scope: string }
  | { scope: string; player: string }
  | { scope: string; player: string; game: string };

/** The player's DM scope. Saves and daily results move here when a server's scores are deleted. */
const OWN_SCOPE = sql<string>`${sql.lit(dmScope(""))} || player`;

export function playerErasure(player: string): BatchStep[] {
  const tables = [
    "period_bests",
    "bests",
    "saves",
    "replays",
    "daily_visits",
    "daily_homes",
    "league_stars",
    "preferences",
    "shares",
    "names",
    "results",
  ] as const;
  // The servers' posts and roles must let go of the player too.
  const leaveServers: BatchStep = async (db) => {
    const left = await db
      .deleteFrom("members")
      .where("player", "=", player)
      .returning("scope")
      .execute();
    for (const { scope } of left) await noteTablesChanged(db, scope);
    return 0;
  };
  return [
    ...tables.map((table) => deleteSome(table, sql`player = ${player}`)),
    leaveServers,
    // A role that the bot gave is remembered until the bot has taken it back.
    deleteSome("role_grants", sql`player = ${player} and state in ('had', 'left')`),
    deleteSome("skipped_days", sql`scope = ${dmScope(player)}`),
    hideBlocks(player),
  ];
}

export function serverErasure(scope: string): BatchStep[] {
  const tables = [
    "names",
    "members",
    "daily_visits",
    "daily_homes",
    "skipped_days",
    "server_settings",
    "server_days",
    "league_weeks",
    "server_tasks",
    "posts",
    "role_grants",
    "blocks",
  ] as const;
  const forgetServer: BatchStep = (db) =>
    db
      .deleteFrom("servers")
      .where("id", "=", scope)
      .execute()
      .then(() => 0);
  return [
    ...scoresErasure({ scope }),
    ...tables.map((table) => deleteSome(table, sql`scope = ${scope}`)),
    forgetServer,
  ];
}

/**
 * Saves and daily results are the player's own, so they stay, but no longer count in the server:
 * loading a save cannot bring a score back. The tables go first, because players can see them.
 */
export function scoresErasure(scores: Scores): BatchStep[] {
  const game = "game" in scores ? sql`and game = ${scores.game}` : sql``;
  const owner = "player" in scores ? sql`and player = ${scores.player} ${game}` : sql``;
  const here = sql`scope = ${scores.scope} ${owner}`;
  const takeResults: BatchStep = async (db) => {
    const rows = await db
      .selectFrom("results")
      .select("id")
      .where((row) => row.and(scores))
      .limit(ROWS_A_BATCH)
      .execute();
    if (rows.length === 0) return 0;
    const ids = rows.map(({ id }) => id);
    await db.deleteFrom("results").where("id", "in", ids).where("slot", "!=", "daily").execute();
    await db.updateTable("results").set({ scope: OWN_SCOPE }).where("id", "in", ids).execute();
    return ids.length;
  };
  return [
    deleteSome("bests", here),
    deleteSome("period_bests", here),
    "game" in scores ? removeGameStars(scores) : deleteSome("league_stars", here),
    (db) => noteTablesChanged(db, scores.scope).then(() => 0),
    updateSome("saves", sql`home = ${OWN_SCOPE}`, sql`home = ${scores.scope} ${owner}`),
    takeResults,
    updateSome("replays", sql`scope = ${OWN_SCOPE}`, sql`${here} and slot = 'daily'`),
    deleteSome("replays", here),
    // A member's typed name is freed too, which is a manager's cure for a rude or a stolen one.
    ...("player" in scores && !("game" in scores) ? [deleteSome("names", here)] : []),
  ];
}

export async function addErasure(db: Db, erasure: ErasureRow): Promise<void> {
  await db
    .insertInto("erasures")
    .values(erasure)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function removeErasure(db: Db, { kind, scope, player }: ErasureRow): Promise<void> {
  await db
    .deleteFrom("erasures")
    .where((row) => row.and({ kind, scope, player }))
    .execute();
}

export function unfinishedErasures(db: Db, shards: Shards): Promise<ErasureRow[]> {
  return db.selectFrom("erasures").selectAll().where(inShards(shards)).execute();
}

export async function hasScores(db: Db, scores: Scores): Promise<boolean> {
  for (const table of ["bests", "results", "period_bests"] as const) {
    const rows = db
      .selectFrom(table)
      .select("scope")
      .where((row) => row.and(scores));
    if (await rows.limit(1).executeTakeFirst()) return true;
  }
  return false;
}
