import { ButtonStyle } from "discord-api-types/v10";
import { areNeighbours, CRUSH, makesRun } from "./gemfall.ts";
import { actionOf, type Move, numberIn, type Reader, type Sight } from "./sight.ts";

export const CLEAR_WIDTH = 4;

/** A crush, the question about Exit and an ending hide the board: `undefined` is not known. */
export interface ClearSight extends Sight {
  crushing: boolean;
  /** An empty cell is "". */
  board: string[] | undefined;
  picked: number | "none" | undefined;
  /** The board before each move that stands. */
  earlier: (string[] | undefined)[];
}

export const clear: Reader<ClearSight> = {
  read({ text, buttons }) {
    const ended = /\*\*(Cleared in \d+ moves?|Given up)\*\* · Par/.test(text);
    const score = numberIn(text, /\*\*(?:Moves:|Cleared in) (\d+)[^*]*\*\* · Par/);
    if (!ended && score === undefined) return undefined;
    const gems = buttons.filter(({ customId }) => actionOf(customId).startsWith("gem"));
    const crushing = gems.some(({ emoji }) => emoji === CRUSH);
    const picked = gems.findIndex(({ style }) => style === ButtonStyle.Primary);
    const isShown = gems.length > 0 && !crushing;
    return {
      score,
      ended,
      interrupted: false,
      crushing,
      board: isShown ? gems.map(({ emoji, disabled }) => (disabled ? "" : emoji)) : undefined,
      picked: gems.length === 0 ? undefined : picked === -1 ? "none" : picked,
      earlier: [],
    };
  },

  follow(before, [move], after) {
    const due = play(before, move);
    const agrees = (["score", "board", "picked"] as const).every(
      (part) =>
        due[part] === undefined ||
        after[part] === undefined ||
        String(due[part]) === String(after[part]),
    );
    if (!agrees) return undefined;
    const { score = due.score, board = due.board, picked = due.picked } = after;
    return { ...after, score, board, picked, earlier: due.earlier };
  },

  couldScore: (last, unanswered, score) =>
    [undefined, ...unanswered].some((move) => (play(last, move).score ?? score) === score),
};

/** What a move must lead to, as far as a player can tell without playing out a crush. */
function play(before: ClearSight, move: Move | undefined): ClearSight {
  const { score = 0, board, picked, earlier } = before;
  if (move?.action === "undo" || move?.action === "restart") {
    const kept = move.action === "undo" ? earlier.length - 1 : 0;
    return { ...before, board: earlier[kept], picked: "none", earlier: earlier.slice(0, kept) };
  }
  const cell = numberIn(move?.action ?? "", /^gem(\d+)$/);
  if (cell === undefined) return before;
  if (typeof picked !== "number" || !areNeighbours([picked, cell], CLEAR_WIDTH))
    return { ...before, picked: picked === cell ? "none" : cell };
  if (board && !makesRun(board, [picked, cell], CLEAR_WIDTH)) return { ...before, picked: "none" };
  return {
    ...before,
    score: score + 1,
    board: undefined,
    picked: "none",
    earlier: [...earlier, board],
  };
}
