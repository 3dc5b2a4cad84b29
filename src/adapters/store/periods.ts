import { DAYS_A_WEEK, dayOf, startOfWeek } from "../../lib/calendar.ts";
import { DAY } from "../../lib/clock.ts";
import { prepared } from "./prepared.ts";
import type { Db, PeriodBestRow, ResultRow } from "./schema.ts";

/** A stretch of time with a table of its own. */
export type PeriodKey = Pick<PeriodBestRow, "period" | "last_day">;

export function weekPeriod(time: number): PeriodKey {
  const monday = startOfWeek(time);
  return { period: `week:${dayOf(monday)}`, last_day: dayOf(monday + (DAYS_A_WEEK - 1) * DAY) };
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
