import { type SqlBool, sql } from "kysely";
import { ROWS_A_BATCH } from "../../db/batches.ts";
import type { BestRow, Db, NameRow, ResultRow, Tables } from "../../db/schema.ts";
import { parseSave, type Save } from "../../engine/stored-json.ts";
import { dmScope } from "../../lib/scope.ts";
import { type Preferences, readPreferences } from "../settings/preferences.ts";

export interface PlayerRows {
  names: NameRow[];
  bests: BestRow[];
  saves: Save[];
  visits: Tables["daily_visits"][];
  members: Tables["members"][];
  preferences: Preferences;
  shares: Tables["shares"][];
}

/** A player's rows in every table but `sessions` and `results`. */
export async function rowsOfPlayer(db: Db, player: string): Promise<PlayerRows> {
  const [names, bests, saves, visits, members, preferences, shares] = await Promise.all([
    db.selectFrom("names").selectAll().where("player", "=", player).execute(),
    db.selectFrom("bests").selectAll().where("player", "=", player).execute(),
    db.selectFrom("saves").selectAll().where("player", "=", player).orderBy("at").execute(),
    db.selectFrom("daily_visits").selectAll().where("player", "=", player).execute(),
    db.selectFrom("members").selectAll().where("player", "=", player).execute(),
    readPreferences(db, player),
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

type Points = Tables["league_stars"];

export interface ServerRows {
  home: Tables["daily_homes"] | undefined;
  skippedDays: string[];
  blockedIn: string[];
  grants: Tables["role_grants"][];
}

/** What servers' days, roles and moderation hold about a player. */
export async function serverRowsOf(db: Db, player: string): Promise<ServerRows> {
  const [home, skipped, blocks, grants] = await Promise.all([
    db.selectFrom("daily_homes").selectAll().where("player", "=", player).executeTakeFirst(),
    db.selectFrom("skipped_days").select("day").where("scope", "=", dmScope(player)).execute(),
    db.selectFrom("blocks").select("scope").where("player", "=", player).execute(),
    db.selectFrom("role_grants").selectAll().where("player", "=", player).execute(),
  ]);
  return {
    home,
    skippedDays: skipped.map(({ day }) => day),
    blockedIn: blocks.map(({ scope }) => scope),
    grants,
  };
}

/** One batch of a player's league points. */
export function pointsAfter(db: Db, player: string, last?: Points): Promise<Points[]> {
  const { scope = "", day = "", game = "" } = last ?? {};
  return db
    .selectFrom("league_stars")
    .selectAll()
    .where("player", "=", player)
    .where(({ eb, refTuple, tuple }) =>
      eb(refTuple("scope", "day", "game"), ">", tuple(scope, day, game)),
    )
    .orderBy("scope")
    .orderBy("day")
    .orderBy("game")
    .limit(ROWS_A_BATCH)
    .execute();
}
