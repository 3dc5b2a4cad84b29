import { sql } from "kysely";
import * as z from "zod";
import { prepared } from "../../db/prepared.ts";
import type { Db } from "../../db/schema.ts";
import { findScoring, type Game, type Player, type Slot, sortKey } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { DAYS_A_WEEK, startOfWeek, toDay } from "../../lib/calendar.ts";
import { DAY } from "../../lib/clock.ts";
import { dmScope } from "../../lib/shards.ts";
import { serverDay } from "../settings/server-settings.ts";
import type { BestRow, PeriodBestRow, ResultRow } from "./tables.ts";

/** Names one ranking. */
export type TableKey = Pick<BestRow, "scope" | "game" | "variant">;

type BestKey = TableKey & { player: string };
type Summary = Pick<BestRow, "name" | "at"> & { latest?: number; games: number };

const selectEarlier = prepared((db, { id }: { id: string }) =>
  db.selectFrom("results").select("sort").where("id", "=", id),
);
const deleteResult = prepared((db, { id }: { id: string }) =>
  db.deleteFrom("results").where("id", "=", id),
);
const insertResult = prepared((db, result: ResultRow) => db.insertInto("results").values(result));
const selectBest = prepared((db, key: BestKey) =>
  db
    .selectFrom("bests")
    .selectAll()
    .where((row) => row.and(key)),
);

const summarise = prepared((db, { name, at, latest, games, ...key }: BestKey & Summary) =>
  db
    .insertInto("bests")
    .values({ ...key, name, at, latest, played: 1, played_at: at })
    .onConflict((conflict) =>
      conflict
        .columns(["scope", "game", "variant", "player"])
        .doUpdateSet({ name, latest, played: sql`bests.played + ${games}`, played_at: at }),
    ),
);

const improveBest = prepared(
  (db, { score, sort, at, ...key }: BestKey & Record<"score" | "sort" | "at", number>) =>
    db
      .updateTable("bests")
      .set({ best: score, sort, at })
      .where((row) => row.and(key))
      .where((row) => row.or([row("sort", "is", null), row("sort", ">", sort)])),
);

/** Adds a result to the history and the tables. A run that ends again keeps its better ending. */
export async function recordResult(db: Db, result: ResultRow): Promise<void> {
  const { id, scope, player, name, score, sort, at } = result;
  const [earlier] = (await selectEarlier(db, { id })).rows;
  const earlierStands = earlier !== undefined && (sort ?? Infinity) >= (earlier.sort ?? Infinity);
  if (earlier && !earlierStands) await deleteResult(db, { id });
  if (!earlierStands) await insertResult(db, result);
  if (result.slot !== "solo") return;

  const key = bestKey(result);
  // A game given up with nothing to rank has no score to speak of.
  const latest = result.outcome === "quit" && sort === null ? undefined : score;
  await summarise(db, { name, at, latest, games: earlier ? 0 : 1, ...key });
  // Ending a finished run again must not bring its old score into this week.
  if (sort === null || earlierStands) return;
  await improveBest(db, { score, sort, at, ...key });
  if (scope === dmScope(player)) return;
  const day = await serverDay(db, scope, at);
  for (const period of [weekPeriod(Date.parse(day)), dayPeriod(day)])
    await enterInPeriod(db, scope, period, result);
}

export function findResults(db: Db, ids: readonly string[]): Promise<ResultRow[]> {
  return db.selectFrom("results").selectAll().where("id", "in", ids).execute();
}

export async function findBest(
  db: Db,
  table: TableKey,
  player: string,
): Promise<BestRow | undefined> {
  return (await selectBest(db, bestKey({ player, ...table }))).rows[0];
}

/** Every summary of a player's, the most recently played first. */
export function listBests(db: Db, player: string, scope?: string): Promise<BestRow[]> {
  return db
    .selectFrom("bests")
    .selectAll()
    .where((row) => row.and(scope === undefined ? { player } : { player, scope }))
    .orderBy("played_at", "desc")
    .execute();
}

function bestKey({ scope, game, variant, player }: BestKey): BestKey {
  return { scope, game, variant, player };
}

/** A stretch of time with a table of its own. */
export type PeriodKey = Pick<PeriodBestRow, "period" | "last_day">;

export function weekPeriod(time: number): PeriodKey {
  const monday = startOfWeek(time);
  return { period: `week:${toDay(monday)}`, last_day: toDay(monday + (DAYS_A_WEEK - 1) * DAY) };
}

export const dayPeriod = (day: string): PeriodKey => ({ period: `day:${day}`, last_day: day });

export const dailyPeriod = (day: string): PeriodKey => ({ period: `daily:${day}`, last_day: day });

const improve = prepared((db, row: PeriodBestRow) =>
  db
    .insertInto("period_bests")
    .values(row)
    .onConflict((conflict) =>
      conflict
        .columns(["player", "scope", "period", "game", "variant"])
        .doUpdateSet({ score: row.score, sort: row.sort, at: row.at })
        .where("period_bests.sort", ">", row.sort),
    ),
);

/** Puts a ranked result on a server's table for a period, unless its player has a better one there. */
export async function enterInPeriod(
  db: Db,
  scope: string,
  period: PeriodKey,
  { game, variant, player, score, sort, at }: ResultRow,
): Promise<void> {
  if (sort !== null)
    await improve(db, { scope, game, variant, player, score, sort, at, ...period });
}

export const RESULT = z.object({
  outcome: z.enum(["won", "lost", "quit"]),
  variant: z.string(),
  score: z.number(),
  ranked: z.boolean(),
  stars: z.number().optional(),
  picture: z.string(),
}) satisfies z.ZodType<Result>;

/** Whose result it is, and where it counts. */
export interface Filing {
  id: string;
  scope: string;
  slot: Slot;
  player: Player;
  at: number;
  day?: string;
}

export function resultRow(
  game: Game,
  result: Result,
  { player, day, ...filing }: Filing,
): ResultRow {
  const { ranked, outcome, variant, score, picture } = result;
  const { best } = findScoring(game, result.variant);
  return {
    game: game.id,
    ...filing,
    outcome,
    variant,
    score,
    picture,
    stars: result.stars ?? null,
    player: player.id,
    name: player.name,
    // Where the highest score wins, a score of nothing is no achievement.
    sort: ranked && (best === "lowest" || result.score > 0) ? sortKey(best, result.score) : null,
    day: day ?? null,
  };
}

/** Whether a result beats the `sort` of an earlier best. */
export function beats({ sort }: ResultRow, best: number | null): boolean {
  return sort !== null && (best === null || sort < best);
}
