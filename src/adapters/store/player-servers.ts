import { dmScope } from "../../lib/scope.ts";
import { ROWS_A_BATCH } from "./batches.ts";
import type { Db, Schema } from "./schema.ts";

type Points = Schema["league_points"];

export interface ServerRows {
  home: Schema["daily_homes"] | undefined;
  skippedDays: string[];
  blockedIn: string[];
  grants: Schema["role_grants"][];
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
    .selectFrom("league_points")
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
