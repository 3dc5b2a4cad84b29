import type { Db } from "../../db/schema.ts";
import type { Player } from "../../games/game.ts";
import { MAX_STARS } from "../../games/level.ts";
import { sum } from "../../lib/collections.ts";
import { putMember } from "../results/members.ts";
import type { Table } from "../results/ranks.ts";
import { defineTable, exportTime } from "../table-spec.ts";
import { findLevel, type JourneyLevel, LEVELS } from "./levels.ts";

/** A player's best stars by the id of the level. A level that was skipped has 0. */
export type Progress = ReadonlyMap<string, number>;

/** The servers' totals are rows of `period_bests`, in a period that never ends. */
const TOTALS = { game: "", variant: "", period: "journey" };
const NEVER = "9999-12-31";

export const journeyTable = (scope: string): Table => ({ scope, ...TOTALS });

export async function readProgress(db: Db, player: string): Promise<Progress> {
  const rows = await db
    .selectFrom("journey_stars")
    .select(["level", "stars"])
    .where("player", "=", player)
    .execute();
  return new Map(rows.map(({ level, stars }) => [level, stars]));
}

/** It includes the stars of any level that has since been taken out of the journey. */
export const countStars = (progress: Progress): number => sum([...progress.values()]);

export const readJourneyStars = async (db: Db, player: string): Promise<number> =>
  countStars(await readProgress(db, player));

/** The level after the furthest one passed. Counting from there, a new level locks nobody out. */
function findFurthestOpen(progress: Progress): JourneyLevel | undefined {
  return LEVELS[LEVELS.findLastIndex(({ id }) => progress.has(id)) + 1];
}

export const isOpen = (progress: Progress, { number }: JourneyLevel): boolean =>
  number <= (findFurthestOpen(progress)?.number ?? LEVELS.length);

/** Only the level that holds the player up can be skipped, and the last one holds up nothing. */
export const canSkip = (progress: Progress, level: JourneyLevel): boolean =>
  level === findFurthestOpen(progress) && level !== LEVELS.at(-1);

/** After the last level, it is the first of those with the fewest stars. */
export function suggestLevel(progress: Progress): JourneyLevel {
  const earned = ({ id }: JourneyLevel): number => progress.get(id) ?? 0;
  const fewest = Math.min(MAX_STARS, ...LEVELS.map(earned));
  return findFurthestOpen(progress) ?? (LEVELS.find((it) => earned(it) === fewest) as JourneyLevel);
}

/** Keeps the stars, unless the player has as many there already. With 0, the level is skipped. */
export async function putStars(
  db: Db,
  row: { player: string; level: string; stars: number; at: number },
): Promise<void> {
  await db
    .insertInto("journey_stars")
    .values(row)
    .onConflict((conflict) =>
      conflict
        .columns(["player", "level"])
        .doUpdateSet({ stars: row.stars, at: row.at })
        .where("journey_stars.stars", "<", row.stars),
    )
    .execute();
}

/** Puts the player on this server's table, and raises their total on every table that has them. */
export async function publishTotal(
  db: Db,
  { id: player, name }: Player,
  scope: string | null,
  total: number,
  at: number,
): Promise<void> {
  if (total === 0) return;
  const line = { score: total, sort: -total, at };
  await db
    .updateTable("period_bests")
    .set(line)
    .where((row) => row.and({ player, ...TOTALS }))
    .where("score", "<", total)
    .execute();
  if (scope === null) return;
  await putMember(db, { scope, player, name });
  await db
    .insertInto("period_bests")
    .values({ scope, player, ...TOTALS, ...line, last_day: NEVER })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

declare module "../../db/schema.ts" {
  interface Tables {
    /** A player's best stars in each level of the journey, and when they earned them. */
    journey_stars: { player: string; level: string; stars: number; at: number };
  }
}

/** Progress is the player's own, so no server's deletion touches it. */
export const JOURNEY_STARS = defineTable({
  name: "journey_stars",
  primaryKey: ["player", "level"],
  player: {
    column: "player",
    export: {
      list: "journey",
      describe: ({ level: id, stars, at }) => ({
        id,
        level: findLevel(id)?.number ?? null,
        stars,
        at: exportTime(at),
      }),
    },
  },
});
