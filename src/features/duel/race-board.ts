import { z } from "zod";
import type { Outcome } from "../../engine/events.ts";
import type { Mode } from "../../engine/mode.ts";
import type { ReplyTarget } from "../../engine/ports.ts";
import type { Session } from "../../engine/session.ts";
import type { Sessions, StartOutcome } from "../../engine/sessions.ts";
import { findScoring, type Game, type Slot } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { row, text } from "../../ui/blocks.ts";
import { viewContext } from "../boards/links.ts";
import { isOver } from "../boards/replies.ts";
import { RESULT } from "../results/record.ts";
import { reviewButtons } from "../review/links.ts";
import type { SeatStanding } from "./match.ts";
import { DUEL } from "./match.ts";
import { keepBoardReplay } from "./replays.ts";

export const RACE_BOARD = "race-board";

const BOARD_DATA = z.object({
  moved: z.boolean(),
  /** Only in a party: when the board was dealt, and when its player last moved. */
  party: z.object({ dealtAt: z.number(), movedAt: z.number().optional() }).optional(),
});

export type RaceBoard = Session<z.infer<typeof BOARD_DATA>, unknown, Result>;

const slotOf = ({ data }: RaceBoard): Slot => (data.party ? "party" : DUEL);

export const isRaceBoard = (session: Session): session is RaceBoard => session.mode === RACE_BOARD;

/** One player's private board in a race or a party. It is a child of that session, which scores it. */
export const raceBoardMode: Mode<RaceBoard> = {
  id: RACE_BOARD,
  schema: z.object({
    data: BOARD_DATA,
    state: z.unknown(),
    result: RESULT.optional(),
  }),
  rules: (_, { game }) => game,
  nextData: ({ data }, _step, { now }, cause) =>
    cause === "move" ? { moved: true, party: data.party && { ...data.party, movedAt: now } } : data,
  onCommit: ({ game, after, now }) =>
    after.result &&
    ((db) => keepBoardReplay(db, game, after, now, slotOf(after)).then(() => after.data)),
  // A private message is easily dismissed, and My board brings it back.
  outlivesBoard: true,

  render(session, game, board) {
    const blocks = game.view(session.state, viewContext(session, slotOf(session), board));
    if (!session.result) return blocks;
    const review = reviewButtons(board.t, game, session);
    return [
      ...blocks,
      text(`-# ${board.t(session.data.party ? "party.seeStandings" : "match.seeResult")}`),
      ...(review.length > 0 ? [row(...review)] : []),
    ];
  },
};

/** How a board stands. Where the lowest score wins, a score means nothing until the game is won. */
export function standingOf(game: Game, { state, result, data }: RaceBoard): SeatStanding {
  const { score, variant } = game.progress(state);
  const lowestWins = findScoring(game, variant).best === "lowest";
  const failed = result?.ranked === false || (lowestWins && result?.outcome !== "won");
  return {
    score: result?.score ?? score,
    finished: result !== undefined || undefined,
    failed: failed || undefined,
    idle: (lowestWins && !data.moved) || undefined,
  };
}

/** Brings back a board that turned out to be dealt already. Returns nothing if it is finished. */
export async function resumeIfDealt(
  sessions: Sessions,
  started: StartOutcome,
  target: ReplyTarget,
): Promise<Outcome | undefined> {
  if (started.type !== "conflict") return started;
  const resumed = await sessions.dispatch(started.current.id, { type: "resume" }, target);
  return isOver(resumed) ? undefined : resumed;
}
