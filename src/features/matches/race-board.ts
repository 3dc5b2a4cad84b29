import { z } from "zod";
import type { Db } from "../../adapters/store/schema.ts";
import type { Mode } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { row, text } from "../../ui/blocks.ts";
import { viewContext } from "../boards/links.ts";
import { RESULT } from "../results/result.ts";
import { reviewButtons } from "../review/links.ts";
import type { Seat } from "./match.ts";
import { DUEL } from "./match.ts";
import { keepBoardReplay } from "./replays.ts";

export const RACE_BOARD = "race-board";

export type RaceBoard = Session<{ moved: boolean }, unknown, Result>;

export const isRaceBoard = (session: Session): session is RaceBoard => session.mode === RACE_BOARD;

/** One player's private board in a race. It is a child of the race's session, which scores it. */
export const raceBoardMode: Mode<RaceBoard, Db> = {
  id: RACE_BOARD,
  schema: z.object({
    data: z.object({ moved: z.boolean() }),
    state: z.unknown(),
    result: RESULT.optional(),
  }),
  rules: (_, { game }) => game,
  nextData: ({ data }, _step, _context, cause) => (cause === "move" ? { moved: true } : data),
  onCommit: ({ game, after, now }) =>
    after.result && ((db) => keepBoardReplay(db, game, after, now).then(() => after.data)),
  // A private message is easily dismissed, and My board brings it back.
  outlivesBoard: true,

  render(session, game, board) {
    const blocks = game.view(session.state, viewContext(session, DUEL, board));
    if (!session.result) return blocks;
    const review = reviewButtons(board.t, game, session);
    return [
      ...blocks,
      text(`-# ${board.t("match.seeResult")}`),
      ...(review.length > 0 ? [row(...review)] : []),
    ];
  },
};

/** How a board stands. Where the lowest score wins, a score means nothing until the game is won. */
export function standingOf(game: Game, { state, result, data }: RaceBoard): Partial<Seat> {
  const lowestWins = game.ranking.best === "lowest";
  const failed = result?.ranked === false || (lowestWins && result?.outcome !== "won");
  return {
    score: result?.score ?? game.progress(state).score,
    finished: result !== undefined || undefined,
    failed: failed || undefined,
    idle: (lowestWins && !data.moved) || undefined,
  };
}
