import type { BoardContext } from "../../engine/mode.ts";
import type { Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import type { Block, Button } from "../../ui/blocks.ts";
import { row } from "../../ui/blocks.ts";
import { msg } from "../../ui/translator.ts";
import { tableButton } from "../rankings/tables.ts";
import type { Standing } from "../results/standing.ts";
import { standingBlocks } from "../results/standing.ts";
import { nextDailyButton, shareButton } from "./views.ts";

/** What follows a finished daily: how it stands, and the way on to the next one. */
export function dailyFooter(
  game: Game,
  result: Result,
  { day, standing }: { day: string; standing?: Standing | string },
  board: BoardContext,
  review: readonly Button[],
): Block[] {
  const { t, games } = board;
  const played = typeof standing === "object" ? standing.played : undefined;
  const next = played && games.find(({ id }) => !played.includes(id));
  return [
    ...standingBlocks(board, standing, {
      record: "standing.dailyRecord",
      rank: "standing.rankHere",
      summary: ({ streak = 0, bestStreak = 0 }) =>
        msg("standing.daily", { day: t.day(day), streak, best: bestStreak }),
    }),
    // Four buttons with these labels would wrap on a phone.
    row(...(next ? [nextDailyButton(t, next)] : []), shareButton(t, day, next ? "grey" : "blue")),
    row(...review, tableButton(t, game, result.variant, true)),
  ];
}
