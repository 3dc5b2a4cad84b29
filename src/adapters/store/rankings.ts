import { sql } from "kysely";
import { namedTable } from "./names.ts";
import { prepared } from "./prepared.ts";
import type { TableKey } from "./results.ts";
import type { Db } from "./schema.ts";

/** All time, unless it names a period. */
export interface Table extends TableKey {
  period?: string;
}

/** Equal scores share a rank. */
export interface Place {
  rank: number;
  player: string;
  score: number;
}

/** The best players, one line each. Of those who share a rank, the earlier is listed first. */
export async function topPlaces(db: Db, table: Table, limit: number): Promise<Place[]> {
  const rows = await entries(db, table)
    .orderBy("sort")
    .orderBy("at")
    .orderBy("player")
    .limit(limit)
    .execute();
  return rows.map(({ player, score, sort }) => ({
    rank: rows.findIndex((row) => row.sort === sort) + 1,
    player,
    score,
  }));
}

export async function placeOf(
  db: Db,
  { scope, game, variant, period }: Table,
  player: string,
): Promise<Place | undefined> {
  const [own] = (await selectOwn(db, { scope, game, variant, period, player })).rows;
  if (!own) return undefined;
  const [counted] = (
    await countAhead(db, { scope, game, variant, period: period ?? "all", sort: own.sort })
  ).rows;
  return { rank: (counted?.ahead ?? 0) + 1, player, score: own.score };
}

/**
 * The names to show on a table: the one that each player last had in that server. On the tables
 * of a game with typed names, a typed name comes first. A guest's name is with their score.
 */
export async function namesOn(
  db: Db,
  { scope, game, variant }: TableKey,
  players: readonly string[],
): Promise<Map<string, string>> {
  if (players.length === 0) return new Map();
  const from = (source: "bests" | "members" | "names") =>
    db
      .selectFrom(source)
      .select(["player", "name"])
      .where("scope", "=", scope)
      .where("player", "in", players);
  const rows = [
    ...(await from("bests")
      .where((row) => row.and({ game, variant }))
      .execute()),
    ...(await from("members").execute()),
    ...(game === namedTable(scope).game ? await from("names").execute() : []),
  ];
  return new Map(rows.map(({ player, name }) => [player, name]));
}

const selectOwn = prepared((db, { player, ...table }: Table & { player: string }) =>
  entries(db, table).where("player", "=", player),
);

const countAhead = prepared((db, { sort, ...table }: Required<Table> & { sort: number }) =>
  db
    .selectFrom("score_counts")
    .select(sql<number | null>`sum(players)`.as("ahead"))
    .where((row) => row.and(table))
    .where("sort", "<", sort),
);

function entries(db: Db, { scope, game, variant, period }: Table) {
  const allTime = db
    .selectFrom("bests")
    .select(["player", "best as score", "sort", "at"])
    .where((row) => row.and({ scope, game, variant }))
    .where("sort", "is not", null)
    .$narrowType<{ score: number; sort: number }>();
  const recent = db
    .selectFrom("period_bests")
    .select(["player", "score", "sort", "at"])
    .where((row) => row.and({ scope, game, variant, period }));
  return db.selectFrom((period === undefined ? allTime : recent).as("entries")).selectAll();
}
