import { z } from "zod";
import type { ResultRow } from "../../adapters/store/schema.ts";
import type { Game, Player, Slot } from "../../games/game.ts";
import { sortKey } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";

export const RESULT = z.object({
  outcome: z.enum(["won", "lost", "quit"]),
  variant: z.string(),
  score: z.number(),
  ranked: z.boolean(),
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
  const { ranked, ...rest } = result;
  return {
    game: game.id,
    ...filing,
    ...rest,
    player: player.id,
    name: player.name,
    // Where the highest score wins, a score of nothing is no achievement.
    sort:
      ranked && (game.ranking.best === "lowest" || result.score > 0)
        ? sortKey(game.ranking.best, result.score)
        : null,
    day: day ?? null,
  };
}

/** Whether a result beats the `sort` of an earlier best. */
export function beats({ sort }: ResultRow, best: number | null): boolean {
  return sort !== null && (best === null || sort < best);
}
