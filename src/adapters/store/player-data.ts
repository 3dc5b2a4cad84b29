import { type SqlBool, sql } from "kysely";
import { ROWS_A_BATCH } from "./batches.ts";
import type { Preferences } from "./preferences.ts";
import { preferencesOf } from "./preferences.ts";
import type { BestRow, Db, NameRow, ResultRow, Schema } from "./schema.ts";
import type { Save } from "./stored-json.ts";
import { parseSave } from "./stored-json.ts";

export interface PlayerRows {
  names: NameRow[];
  bests: BestRow[];
  saves: Save[];
  visits: Schema["daily_visits"][];
  members: Schema["members"][];
  preferences: Preferences;
  shares: Schema["shares"][];
}

/** A player's rows in every table but `sessions` and `results`. */
export async function rowsOfPlayer(db: Db, player: string): Promise<PlayerRows> {
  const [names, bests, saves, visits, members, preferences, shares] = await Promise.all([
    db.selectFrom("names").selectAll().where("player", "=", player).execute(),
    db.selectFrom("bests").selectAll().where("player", "=", player).execute(),
    db.selectFrom("saves").selectAll().where("player", "=", player).orderBy("at").execute(),
    db.selectFrom("daily_visits").selectAll().where("player", "=", player).execute(),
    db.selectFrom("members").selectAll().where("player", "=", player).execute(),
    preferencesOf(db, player),
    db.selectFrom("shares").selectAll().where("player", "=", player).execute(),
  ]);
  return {
    names,
    bests,
    saves: saves.map(parseSave),
    visits,
    members,
    preferences,
    shares,
  };
}

/** One batch of a player's results, in the order of their index. */
export function resultsAfter(db: Db, player: string, last?: ResultRow): Promise<ResultRow[]> {
  const { game = "", variant = "", slot = "", at = 0, id = "" } = last ?? {};
  const place = sql.join([game, variant, slot, at]);
  // The first condition is the one that the index can answer. The second settles equal times.
  return db
    .selectFrom("results")
    .selectAll()
    .where("player", "=", player)
    .where(sql<SqlBool>`(game, variant, slot, at) >= (${place})`)
    .where(sql<SqlBool>`(game, variant, slot, at, id) > (${place}, ${id})`)
    .orderBy(sql`game, variant, slot, at, id`)
    .limit(ROWS_A_BATCH)
    .execute();
}
