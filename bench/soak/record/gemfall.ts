import { ButtonStyle } from "discord-api-types/v10";
import { actionOf, type Move, numberIn, type Reader, type Sight } from "./sight.ts";

const SIZE = 10;
const PUZZLE_WIDTH = 4;
export const CRUSH = "💥";
const RUN = 3;
const GEM = /\p{Extended_Pictographic}/gu;
/** How many of its three positions each arrow moves the window on, down and across. */
const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  left: [0, 2],
  right: [0, 1],
  up: [2, 0],
  down: [1, 0],
};
const OFF_THE_BOARD = ["pause", "save", "resume", "quit", "ask-exit", "type"];

export type Swap = readonly [number, number];

/** A paused or finished game hides its board: whatever is then `undefined` is not known. */
export interface GemfallSight extends Sight {
  score: number;
  /** Ten, or four in Puzzle. */
  width: number;
  /** Puzzle is showing a crush, and the board that follows is not yet known. */
  crushing: boolean;
  board: string[] | undefined;
  window: number | undefined;
  picked: number | "none" | undefined;
  lastPoints: number | undefined;
  /** What the next hint would cost, unless it is free. */
  hintCost: number | undefined;
  practice: boolean;
  /** The id of the save that holds this very position. */
  save: string | undefined;
}

export const gemfall: Reader<GemfallSight> = {
  read({ text, buttons }) {
    const score = numberIn(text, /\*\*Score: ([\d,]+)\*\*/);
    if (score === undefined) return undefined;
    const gems = buttons.filter(({ customId }) => actionOf(customId).startsWith("gem"));
    const cellOf = (gem?: { customId: string }) => numberIn(gem?.customId ?? "", /:gem(\d+)$/);
    const picked = cellOf(gems.find(({ style }) => style === ButtonStyle.Primary)) ?? "none";
    const running = gems.length > 0;
    const paused = /· (Paused|Ready\?)|Resume plays on/.test(text);
    const isPuzzle = text.includes("Puzzle");
    const crushing = gems.some(({ emoji }) => emoji === CRUSH);
    const board = isPuzzle ? gems.map(({ emoji }) => emoji) : boardIn(text);
    const naming = buttons.find(({ label }) => label === "Name this save");
    return {
      score,
      ended: !running && !paused,
      interrupted: paused,
      width: isPuzzle ? PUZZLE_WIDTH : SIZE,
      crushing,
      board: running && !crushing ? board : undefined,
      window: cellOf(gems[0]),
      picked: running ? picked : undefined,
      lastPoints: numberIn(text, /(?:\+|Last move: .* )([\d,]+)(?:\*\*| points)/),
      /** What the next hint would cost, unless it is free. */
      hintCost: numberIn(text, /costs ([\d,]+)/),
      practice: text.includes("Practice"),
      save: naming?.customId.split(":").at(-1),
    };
  },

  follow(before, [move], after, inDoubt) {
    if (!leadsTo(before, move, after)) return undefined;
    if (after.board || after.score > before.score) return after;
    // A pause must give back the same board, and the same window and pick unless a move is in doubt.
    const { board, window, picked } = before;
    const mayDiffer = inDoubt.some(({ action, typed }) => typed || !OFF_THE_BOARD.includes(action));
    return mayDiffer ? { ...after, board } : { ...after, board, window, picked };
  },

  couldScore: (last, unanswered, score) => {
    const hidden = { board: undefined, window: undefined, picked: undefined };
    const end = { ...last, ...hidden, score, lastPoints: undefined, hintCost: undefined };
    return [undefined, ...unanswered].some((move) => leadsTo(last, move, end));
  },
};

function boardIn(text: string): string[] {
  const lines = text.split("\n").filter((line) => !line.includes("="));
  const rows = lines.map((line) => line.match(GEM) ?? []).filter((row) => row.length >= SIZE);
  return rows.flatMap((row) => row.slice(0, SIZE));
}

const agree = (a: unknown, b: unknown): boolean =>
  a === undefined || b === undefined || String(a) === String(b);

function leadsTo(before: GemfallSight, move: Move | undefined, after: GemfallSight): boolean {
  const order = move?.typed ?? move?.action ?? "";
  const sameBoard = agree(before.board, after.board);
  const unchanged = sameBoard && before.score === after.score;
  const sameWindow = agree(before.window, after.window);

  const typedSwap = /^(\d+) (\d+)$/.exec(order);
  if (typedSwap) return swaps(before, [Number(typedSwap[1]) - 1, Number(typedSwap[2]) - 1], after);
  if (order === "hint") {
    const paid = before.score - after.score;
    return sameBoard && (paid === 0 || (paid > 0 && agree(paid, before.hintCost)));
  }
  const slide = ARROWS[order];
  if (slide) {
    const { window } = before;
    return unchanged && (window === undefined || agree(slid(window, slide), after.window));
  }
  const cell = numberIn(order, /^gem(\d+)$/);
  const { picked } = before;
  if (cell === undefined) return unchanged && sameWindow && agree(picked, after.picked);
  if (typeof picked === "number" && areNeighbours([picked, cell], before.width)) {
    return swaps(before, [picked, cell], after);
  }
  return unchanged && sameWindow && agree(picked === cell ? "none" : cell, after.picked);
}

function slid(window: number, [down, across]: readonly [number, number]): number {
  const wrapped = (start: number, positions: number): number => (start + 3 * positions) % 9;
  return wrapped(Math.floor(window / SIZE), down) * SIZE + wrapped(window % SIZE, across);
}

function swaps(before: GemfallSight, swap: Swap, after: GemfallSight): boolean {
  const gained = after.score - before.score;
  if (!agree("none", after.picked)) return false;
  if (gained > 0) return agree(gained, after.lastPoints);
  const hadToScore = before.board !== undefined && makesRun(before.board, swap, before.width);
  return gained === 0 && !hadToScore && agree(before.board, after.board);
}

export function areNeighbours([a, b]: Swap, width: number): boolean {
  const rows = Math.abs(Math.floor(a / width) - Math.floor(b / width));
  return rows + Math.abs((a % width) - (b % width)) === 1;
}

/** Goes by looks alone, so it misses a run that needs a power gem. */
export function makesRun(board: readonly string[], [a, b]: Swap, width: number): boolean {
  const after = board.with(a, board[b] ?? "").with(b, board[a] ?? "");
  const reach = (cell: number, step: number): number => {
    const next = cell + step;
    const goesOn = areNeighbours([cell, next], width) && after[next] === after[cell];
    return goesOn ? 1 + reach(next, step) : 0;
  };
  return [a, b].some((cell) =>
    [1, width].some((step) => 1 + reach(cell, step) + reach(cell, -step) >= RUN),
  );
}
