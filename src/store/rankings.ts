import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import { prepared } from "./prepared.ts";
import type { TableKey } from "./results.ts";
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

interface Entry extends Omit<Place, "rank"> {
  sort: number;
  at: number;
}

type Entries = SelectQueryBuilder<{ entry: Entry }, "entry", object>;

/** The best players, one line each. The earlier result wins a tie. */
export async function topPlaces(db: Db, table: Table, limit: number): Promise<Place[]> {
  const rows = await entries(db, table)
    .select(["player", "name", "score"])
    .orderBy("sort")
    .orderBy("at")
    .orderBy("player")
    .limit(limit)
    .execute();
  return rows.map((row, index) => ({ ...row, rank: index + 1 }));
}

const selectEntry = prepared((db, { player, ...table }: Table & Pick<Entry, "player">) =>
  entries(db, table).selectAll().where("player", "=", player),
);

const countAhead = prepared(
  (db, { sort, at, player, ...table }: Table & Pick<Entry, "sort" | "at" | "player">) =>
    entries(db, table)
      .select((row) => row.fn.countAll<number>().as("ahead"))
      .where(sql<SqlBool>`(sort, at, player) < (${sort}, ${at}, ${player})`),
);

export async function placeOf(db: Db, table: Table, player: string): Promise<Place | undefined> {
  const [own] = (await selectEntry(db, { ...table, player })).rows;
  if (!own) return undefined;
  const { sort, at, name, score } = own;
  const [counted] = (await countAhead(db, { ...table, sort, at, player })).rows;
  return { rank: (counted?.ahead ?? 0) + 1, player, name, score };
}

/** One row for each ranked player. */
function entries(db: Db, table: Table): Entries {
  return db.selectFrom(sql<Entry>`${source(db, table)}`.as("entry")) as Entries;
}

function source(db: Db, { scope, game, variant, since, day }: Table): Expression<unknown> {
  const results = db
    .selectFrom("results")
    .select(["player", "name", "score", "sort", "at"])
    .where((row) => row.and({ game, variant }))
    .where("sort", "is not", null);
  if (day !== undefined) {
    const visitors = db
      .selectFrom("daily_visits")
      .select("player")
      .where((row) => row.and({ day, scope }))
      .where(sql<SqlBool>`(cleared_at is null or cleared_at < results.at)`);
    return results.where("day", "=", day).where("player", "in", visitors);
  }
  if (since !== undefined) {
    const numbered = results
      .select(sql<number>`row_number() over (partition by player order by sort, at)`.as("nth"))
      .where((row) => row.and({ scope, slot: "solo" }))
      .where("at", ">=", since);
    return db.selectFrom(numbered.as("numbered")).selectAll().where("nth", "=", 1);
  }
  return db
    .selectFrom("bests")
    .select(["player", "name", "best as score", "sort", "at"])
    .where((row) => row.and({ scope, game, variant }))
    .where("sort", "is not", null);
}
