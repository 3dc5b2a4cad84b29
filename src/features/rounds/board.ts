import { ComponentType } from "discord-api-types/v10";
import * as z from "zod";
import type { Db } from "../../db/schema.ts";
import type { Mode } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import { findScoring, type Game, type Slot } from "../../games/game.ts";
import type { Result } from "../../games/rules.ts";
import { dmScope } from "../../lib/shards.ts";
import { type Block, row, text } from "../../ui/blocks.ts";
import { viewContext } from "../boards/links.ts";
import { RESULT } from "../results/record.ts";
import { reviewButtons } from "../review/links.ts";
import { keepReplay } from "../review/replays.ts";
import type { SeatStanding } from "./standings.ts";

export const ROUND_BOARD = "race-board";

const BOARD_DATA = z.object({
  moved: z.boolean(),
  /** When the board's last step was stored. */
  changedAt: z.number().optional(),
  /** Only in a party, where time splits ties. */
  party: z.object({ dealtAt: z.number() }).optional(),
});

export type RoundBoard = Session<z.infer<typeof BOARD_DATA>, unknown, Result>;

export const isRoundBoard = (session: Session): session is RoundBoard =>
  session.mode === ROUND_BOARD;

const toSlot = ({ data }: RoundBoard): Slot => (data.party ? "party" : "duel");

/** One player's private board in a race or a party. It is a child of that session, which scores it. */
export const roundBoardMode: Mode<RoundBoard> = {
  id: ROUND_BOARD,
  schema: z.object({ data: BOARD_DATA, state: z.unknown(), result: RESULT.optional() }),
  nextData: ({ data }, _step, { now }, cause) => ({
    moved: data.moved || cause === "move",
    changedAt: now,
    party: data.party,
  }),
  onCommit: ({ game, after, now }) =>
    after.result && ((db) => keepBoardReplay(db, game, after, now).then(() => after.data)),
  // A private message is easily dismissed, and My board brings it back.
  outlivesBoard: true,

  render(session, game, board) {
    const { t, caption } = board;
    const blocks = game.view(session.state, viewContext(session, toSlot(session), board));
    if (!session.result) return (caption && withLastLine(blocks, caption)) || blocks;
    const review = reviewButtons(t, game, session);
    return [
      ...blocks,
      text(`-# ${t(session.data.party ? "party.seeStandings" : "match.seeResult")}`),
      ...(review.length > 0 ? [row(...review)] : []),
    ];
  },
};

/** Adds a line to the last text, since a board may already use all 40 of a message's components. */
function withLastLine<T extends Block>(blocks: readonly T[], line: string): T[] | undefined {
  for (const [index, block] of [...blocks.entries()].reverse()) {
    if (block.type === ComponentType.TextDisplay)
      return blocks.with(index, { ...block, content: `${block.content}\n${line}` });
    const components =
      block.type === ComponentType.Container && withLastLine(block.components, line);
    if (components) return blocks.with(index, { ...block, components });
  }
  return undefined;
}

/** How a board stands. Where the lowest score wins, a score means nothing until the game is won. */
export function readStanding(game: Game, { state, result, data }: RoundBoard): SeatStanding {
  const progress = game.progress(state);
  const score = result?.score ?? progress.score;
  const lowestWins = findScoring(game, progress.variant).best === "lowest";
  const hasWon = result?.outcome === "won";
  const { moved, party, changedAt = party?.dealtAt ?? 0 } = data;
  return {
    score,
    finished: result !== undefined || undefined,
    knockedOut: (result && !hasWon) || undefined,
    failed: result?.ranked === false || (lowestWins && !hasWon) || undefined,
    idle: (score <= 0 && (!moved || result?.outcome === "quit")) || undefined,
    completed: progress.completed,
    // Where the fewest tries win, many players of a party tie, so time splits them.
    ms: party && lowestWins && hasWon ? changedAt - party.dealtAt : undefined,
  };
}

/** Keeps the replay of one player's own board, finished or not. */
export function keepBoardReplay(db: Db, game: Game, board: RoundBoard, at: number): Promise<void> {
  const { score, variant } = board.result ?? game.progress(board.state);
  const player = board.players[0].id;
  const scope = board.board.guildId ?? dmScope(player);
  const slot = toSlot(board);
  return keepReplay(db, board, {
    scope,
    game: game.id,
    variant,
    slot,
    day: null,
    player,
    score,
    at,
  });
}
