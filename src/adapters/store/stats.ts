import { sql } from "kysely";
import type { Db, ResultRow } from "./schema.ts";

/** One player's rows in a server, or with no scope, wherever they played. */
export type Whose = { player: string } | { player: string; scope: string };

export type Tally = Pick<ResultRow, "game" | "slot" | "outcome"> & { games: number };
export type Point = Pick<ResultRow, "game" | "variant" | "score" | "at">;

/** Counts dailies and duels. Solo games are counted in `bests`, with those that were imported. */
export function tallies(db: Db, whose: Whose): Promise<Tally[]> {
  return db
    .selectFrom("results")
    .select(["game", "slot", "outcome"])
    .select((row) => row.fn.countAll<number>().as("games"))
    .where((row) => row.and(whose))
    .where("slot", "!=", "solo")
    .groupBy(["game", "slot", "outcome"])
    .execute();
}

/** The latest ranked results of each game and variant, the oldest first. */
export function latestPoints(db: Db, whose: Whose, limit: number): Promise<Point[]> {
  const numbered = db
    .selectFrom("results")
    .select(["game", "variant", "score", "at"])
    .select(sql<number>`row_number() over (partition by game, variant order by at desc)`.as("nth"))
    .where((row) => row.and(whose))
    .where("sort", "is not", null);
  return db
    .selectFrom(numbered.as("numbered"))
    .select(["game", "variant", "score", "at"])
    .where("nth", "<=", limit)
    .orderBy("at")
    .execute();
}
