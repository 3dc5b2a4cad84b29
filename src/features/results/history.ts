import type { Db, ResultRow } from "../../db/schema.ts";

/** One player's rows in a server, or with no scope, wherever they played. */
export type Whose = { player: string } | { player: string; scope: string };

export type Tally = Pick<ResultRow, "game" | "slot" | "outcome"> & { games: number };
export type Point = Pick<ResultRow, "score" | "at">;

/** Counts dailies and duels. Solo games are counted in `bests`, with those that were imported. */
export function tallies(db: Db, whose: Whose): Promise<Tally[]> {
  return db
    .selectFrom("result_counts")
    .select(["game", "slot", "outcome", "games"])
    .where((row) => row.and(whose))
    .execute();
}

/** The latest ranked results of one kind, the oldest first. */
export async function latestPoints(
  db: Db,
  which: Whose & Pick<ResultRow, "game" | "variant" | "slot">,
  limit: number,
): Promise<Point[]> {
  const rows = await db
    .selectFrom("results")
    .select(["score", "at"])
    .where((row) => row.and(which))
    .where("sort", "is not", null)
    .orderBy("at", "desc")
    .limit(limit)
    .execute();
  return rows.reverse();
}
