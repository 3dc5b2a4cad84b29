import { type SqlBool, sql } from "kysely";
import type { Entry, ScoreTable } from "../../games/concentration/scores.ts";
import { GUEST_PREFIX, namedTable } from "./names.ts";
import { placeOf } from "./rankings.ts";
import type { Db } from "./schema.ts";

const PLAYERS_SHOWN = 20;

export async function scoreTable(db: Db, scope: string, viewer: string): Promise<ScoreTable> {
  const rows = await lines(db, scope).limit(PLAYERS_SHOWN).execute();
  const top = rows.map((row, index) => ({
    ...row,
    isGuest: row.player.startsWith(GUEST_PREFIX),
    rank: row.best === null ? undefined : index + 1,
  }));
  if (top.some((line) => line.player === viewer)) return { top };
  const own = await lines(db, scope).where("bests.player", "=", viewer).executeTakeFirst();
  const place = own && (await placeOf(db, namedTable(scope), viewer));
  return { top, own: own && { ...own, isGuest: false, rank: place?.rank } };
}

export function everyEntry(db: Db, scope: string): Promise<Entry[]> {
  return lines(db, scope).execute();
}

/** In the leaderboard's order, then those with no best. A guest whose name is taken is left out. */
function lines(db: Db, scope: string) {
  const { game, variant } = namedTable(scope);
  const takenName = db
    .selectFrom("names")
    .select(sql<string>`${sql.lit(GUEST_PREFIX)} || names.key`.as("guest"))
    .where("scope", "=", scope);
  return db
    .selectFrom("bests")
    .leftJoin("names", (join) =>
      join.onRef("names.scope", "=", "bests.scope").onRef("names.player", "=", "bests.player"),
    )
    .select(["bests.player", "best", "latest", "played"])
    .select((row) => row.fn.coalesce("names.name", "bests.name").as("name"))
    .where((row) => row.and({ "bests.scope": scope, game, variant }))
    .where(sql<SqlBool>`(sort is not null or bests.player not in ${takenName})`)
    .orderBy("sort", (order) => order.asc().nullsLast())
    .orderBy("at")
    .orderBy("bests.player");
}
