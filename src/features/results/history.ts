import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import type { Scores } from "../table-spec.ts";
import type { ResultRow } from "./tables.ts";

/** One player's rows in a server, or with no scope, wherever they played. */
export type Whose = { player: string } | { player: string; scope: string };

export type Tally = Pick<ResultRow, "game" | "slot" | "outcome"> & { games: number };
export type Point = Pick<ResultRow, "score" | "stars" | "at">;

/** Counts dailies and duels. Solo games are counted in `bests`, with those that were imported. */
export function tallies(db: Db, whose: Whose): Promise<Tally[]> {
  return db
    .selectFrom("result_counts")
    .select(["game", "slot", "outcome", "games"])
    .where((row) => row.and(whose))
    .execute();
}

type Kind = Whose & Pick<ResultRow, "game" | "variant" | "slot">;

/** The latest ranked results of one kind, the oldest first. */
export async function latestPoints(db: Db, kind: Kind, limit: number): Promise<Point[]> {
  return (await selectLatest(db, { limit, ...kind })).rows.reverse();
}

const selectLatest = prepared((db, { limit, ...kind }: Kind & { limit: number }) =>
  db
    .selectFrom("results")
    .select(["score", "stars", "at"])
    .where((row) => row.and(kind))
    .where("sort", "is not", null)
    .orderBy("at", "desc")
    .limit(limit),
);

type Dailies = Whose & Pick<ResultRow, "game" | "variant">;

/** The player's best daily in one game and variant, in one scope or in all. */
export async function bestDaily(
  db: Db,
  which: Dailies,
): Promise<Pick<ResultRow, "score" | "sort" | "at"> | undefined> {
  return (await selectBestDaily(db, which)).rows[0];
}

const selectBestDaily = prepared((db, which: Dailies) =>
  db
    .selectFrom("results")
    .select(["score", "sort", "at"])
    .where((row) => row.and(which))
    .where("day", "is not", null)
    .where("sort", "is not", null)
    .orderBy("sort")
    .orderBy("at")
    .limit(1),
);

export async function hasScores(db: Db, scores: Scores): Promise<boolean> {
  for (const table of ["bests", "results", "period_bests"] as const) {
    const rows = db
      .selectFrom(table)
      .select("scope")
      .where((row) => row.and(scores));
    if (await rows.limit(1).executeTakeFirst()) return true;
  }
  return false;
}

const selectDailies = prepared((db, which: { player: string; day: string }) =>
  db
    .selectFrom("results")
    .selectAll()
    .where((row) => row.and(which)),
);

export async function dailyResults(db: Db, player: string, day: string): Promise<ResultRow[]> {
  return (await selectDailies(db, { player, day })).rows;
}
