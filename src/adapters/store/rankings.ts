import { type SqlBool, sql } from "kysely";
import { prepared } from "./prepared.ts";
import { findBest, type TableKey } from "./results.ts";
import type { Db } from "./schema.ts";

/** All time by default; or the solo results since a moment; or one day's challenge. */
export interface Table extends TableKey {
  since?: number;
  day?: string;
}

export interface Place {
  rank: number;
  player: string;
  name: string;
  score: number;
}

const isAllTime = ({ since, day }: Table): boolean => since === undefined && day === undefined;

/** The best players, one line each. The earlier result wins a tie. */
export async function topPlaces(db: Db, table: Table, limit: number): Promise<Place[]> {
  if (!isAllTime(table)) return recentPlaces(db, table).orderBy("rank").limit(limit).execute();
  const rows = await bests(db, table)
    .select(["player", "name", "best as score"])
    .where("sort", "is not", null)
    .orderBy("sort")
    .orderBy("at")
    .orderBy("player")
    .limit(limit)
    .$narrowType<{ score: number }>()
    .execute();
  return rows.map((row, index) => ({ ...row, rank: index + 1 }));
}

export async function placeOf(db: Db, table: Table, player: string): Promise<Place | undefined> {
  if (!isAllTime(table))
    return recentPlaces(db, table).where("player", "=", player).executeTakeFirst();
  const own = await findBest(db, table, player);
  if (!own || own.sort === null || own.best === null) return undefined;
  const { scope, game, variant, sort, at, name, best } = own;
  const [counted] = (await countAhead(db, { scope, game, variant, sort, at, player })).rows;
  return { rank: (counted?.ahead ?? 0) + 1, player, name, score: best };
}

/** Three plain ranges of the index, which SQLite counts faster than one comparison of rows. */
const countAhead = prepared(
  (db, { sort, at, player, ...table }: TableKey & { sort: number; at: number; player: string }) => {
    const counted = bests(db, table).select((row) => row.fn.countAll().as("rows"));
    const tied = counted.where("sort", "=", sort);
    const better = counted.where("sort", "<", sort);
    const earlier = tied.where("at", "<", at);
    const together = tied.where("at", "=", at).where("player", "<", player);
    return db.selectNoFrom(sql<number>`${better} + ${earlier} + ${together}`.as("ahead"));
  },
);

function bests(db: Db, { scope, game, variant }: TableKey) {
  return db.selectFrom("bests").where((row) => row.and({ scope, game, variant }));
}

/** A period or a daily has no summary, so it is ranked from its results. */
function recentPlaces(db: Db, table: Table) {
  const numbered = resultsOf(db, table).select([
    "player",
    "name",
    "score",
    "sort",
    "at",
    sql<number>`row_number() over (partition by player order by sort, at)`.as("nth"),
  ]);
  const ranked = db
    .selectFrom(numbered.as("numbered"))
    .select(["player", "name", "score"])
    .select(sql<number>`row_number() over (order by sort, at, player)`.as("rank"))
    .where("nth", "=", 1);
  return db.selectFrom(ranked.as("ranked")).selectAll();
}

function resultsOf(db: Db, { scope, game, variant, since = 0, day }: Table) {
  const results = db
    .selectFrom("results")
    .where((row) => row.and({ game, variant }))
    .where("sort", "is not", null);
  if (day === undefined) {
    return results.where((row) => row.and({ scope, slot: "solo" })).where("at", ">=", since);
  }
  const visitors = db
    .selectFrom("daily_visits")
    .select("player")
    .where((row) => row.and({ day, scope }))
    .where(sql<SqlBool>`(cleared_at is null or cleared_at < results.at)`);
  return results.where("day", "=", day).where("player", "in", visitors);
}
