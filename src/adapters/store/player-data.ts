import type { Preferences } from "./preferences.ts";
import { preferencesOf } from "./preferences.ts";
import type { BestRow, Db, NameRow, ResultRow, Schema } from "./schema.ts";
import type { Save } from "./stored-json.ts";
import { parseSave } from "./stored-json.ts";

export interface PlayerRows {
  names: NameRow[];
  bests: BestRow[];
  results: ResultRow[];
  saves: Save[];
  visits: Schema["daily_visits"][];
  members: Schema["members"][];
  preferences: Preferences;
  shares: Schema["shares"][];
}

/** A player's rows in every table but `sessions`. */
export async function rowsOfPlayer(db: Db, player: string): Promise<PlayerRows> {
  const [names, bests, results, saves, visits, members, preferences, shares] = await Promise.all([
    db.selectFrom("names").selectAll().where("player", "=", player).execute(),
    db.selectFrom("bests").selectAll().where("player", "=", player).execute(),
    db.selectFrom("results").selectAll().where("player", "=", player).orderBy("at").execute(),
    db.selectFrom("saves").selectAll().where("player", "=", player).orderBy("at").execute(),
    db.selectFrom("daily_visits").selectAll().where("player", "=", player).execute(),
    db.selectFrom("members").selectAll().where("player", "=", player).execute(),
    preferencesOf(db, player),
    db.selectFrom("shares").selectAll().where("player", "=", player).execute(),
  ]);
  return {
    names,
    bests,
    results,
    saves: saves.map(parseSave),
    visits,
    members,
    preferences,
    shares,
  };
}
