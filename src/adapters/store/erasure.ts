import { sql } from "kysely";
import { dmScope } from "../../lib/scope.ts";
import { releaseName } from "./names.ts";
import type { Db } from "./schema.ts";

// Each function that deletes runs several statements: call it in a transaction.

/** A server's scores, or one member's share of them. */
export type Scores = { scope: string } | { scope: string; player: string };

/** The player's DM scope. Saves and daily results move here when a server's scores are deleted. */
const OWN_SCOPE = sql<string>`${sql.lit(dmScope(""))} || player`;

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
