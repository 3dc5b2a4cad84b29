import { sql } from "kysely";
import { deleteSome, ROWS_A_BATCH } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import type { Slot } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { addDays, oldestLiveDay } from "../../lib/calendar.ts";
import type { Scores, TableSpec } from "../table-spec.ts";
import { defineTable, exportServer, exportTime, matchScores, OWN_SCOPE } from "../table-spec.ts";

export interface ResultRow {
  /** The run's id, so that a run holds one score. */
  id: string;
  scope: string;
  game: string;
  variant: string;
  slot: Slot;
  player: string;
  name: string;
  outcome: Result["outcome"] | "drawn";
  score: number;
  /** The score, signed so that lower is better. Null when the result is not ranked. */
  sort: number | null;
  at: number;
  /** Set for a daily challenge. */
  day: string | null;
  picture: string;
  /** From 0 to 3, for a level or a daily. */
  stars: number | null;
}

/** A summary of one player's solo results, so that a ranking never reads the history. */
export interface BestRow {
  scope: string;
  game: string;
  variant: string;
  /** A user's id, or "guest-" and a name's key. */
  player: string;
  name: string;
  best: number | null;
  /** As in a result. Null keeps the row off the tables. */
  sort: number | null;
  /** When the best was set. */
  at: number;
  latest: number | null;
  played: number;
  played_at: number;
}

/** A player's best result in one week, one day or one daily challenge. */
export interface PeriodBestRow {
  scope: string;
  game: string;
  variant: string;
  /** "week:", "day:" or "daily:", and then the period's first day. The journey's is "journey". */
  period: string;
  player: string;
  score: number;
  sort: number;
  at: number;
  /** The row is deleted after this day. */
  last_day: string;
}

declare module "../../db/schema.ts" {
  interface Tables {
    results: ResultRow;
    bests: BestRow;
    period_bests: PeriodBestRow;
    /** How many players hold each score of each table, so that a rank never counts players. */
    score_counts: Pick<PeriodBestRow, "scope" | "game" | "variant" | "period" | "sort"> & {
      players: number;
    };
    /** How many dailies and duels each player has finished. */
    result_counts: Pick<ResultRow, "player" | "scope" | "game" | "slot" | "outcome"> & {
      games: number;
    };
  }
}

export const BESTS: TableSpec = defineTable({
  name: "bests",
  primaryKey: ["scope", "game", "variant", "player"],
  player: { column: "player", export: { list: "bests", describe: exportBest } },
  server: { column: "scope" },
  deleteScores: (scores) => [deleteSome(BESTS, matchScores(scores))],
});

export const PERIOD_BESTS: TableSpec = defineTable({
  name: "period_bests",
  primaryKey: ["player", "scope", "period", "game", "variant"],
  player: { column: "player", export: false },
  server: { column: "scope" },
  deleteScores: (scores) => [deleteSome(PERIOD_BESTS, matchScores(scores))],
  expire: (now) => [deleteSome(PERIOD_BESTS, sql`last_day < ${oldestTableDay(now)}`)],
});

export const RESULTS: TableSpec = defineTable({
  name: "results",
  primaryKey: ["id"],
  player: {
    column: "player",
    export: {
      list: "results",
      indexedBy: ["game", "variant", "slot", "at"],
      describe: exportResult,
    },
  },
  server: { column: "scope" },
  deleteScores: (scores) => [(db) => takeResults(db, scores)],
});

export const SCORE_COUNTS = defineTable({
  name: "score_counts",
  primaryKey: ["scope", "game", "variant", "period", "sort"],
});

export const RESULT_COUNTS = defineTable({
  name: "result_counts",
  primaryKey: ["player", "scope", "game", "slot", "outcome"],
});

/** Daily results make up a player's streak, so they stay, but no longer count in the server. */
async function takeResults(db: Db, scores: Scores): Promise<boolean> {
  const rows = await db
    .selectFrom("results")
    .select("id")
    .where((row) => row.and(scores))
    .limit(ROWS_A_BATCH)
    .execute();
  if (rows.length === 0) return false;
  const ids = rows.map(({ id }) => id);
  await db.deleteFrom("results").where("id", "in", ids).where("slot", "!=", "daily").execute();
  await db.updateTable("results").set({ scope: OWN_SCOPE }).where("id", "in", ids).execute();
  return ids.length === ROWS_A_BATCH;
}

function exportBest(row: BestRow): object {
  const { game, variant, name, best, latest, played } = row;
  const times = {
    bestAt: best === null ? null : exportTime(row.at),
    playedAt: exportTime(row.played_at),
  };
  const server = exportServer(row.scope, row.player);
  return { server, game, variant, name, best, latest, played, ...times };
}

function exportResult(row: ResultRow): object {
  const { game, variant, slot: kind, day, name, outcome, score, stars, picture } = row;
  const [server, ranked, at] = [
    exportServer(row.scope, row.player),
    row.sort !== null,
    exportTime(row.at),
  ];
  return { server, game, variant, kind, day, name, outcome, score, stars, ranked, picture, at };
}

/** A period's table is kept for a day after it has ended everywhere, as yesterday's. */
export const oldestTableDay = (now: number): string => addDays(oldestLiveDay(now), -1);
