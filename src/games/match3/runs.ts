import { type Board, kindAt, swapped } from "./gems.ts";
import { ALL_SWAPS, type Cell, cellAt, SIZE, type Swap } from "./grid.ts";

export const SHORTEST_RUN = 3;

/** Gems of one kind in a straight line, from the left or from the top. */
export type Run = readonly Cell[];
type Line = readonly Cell[];

/** A swap that makes runs, with the board as it leaves it. */
export interface Move {
  swap: Swap;
  board: Board;
  runs: readonly Run[];
}

const INDEXES = Array.from({ length: SIZE }, (_, index) => index);
const ROWS = INDEXES.map((row) => INDEXES.map((column) => cellAt(row, column)));
const COLUMNS = INDEXES.map((column) => INDEXES.map((row) => cellAt(row, column)));
const LINES: readonly Line[] = [...ROWS, ...COLUMNS];

// A still board can gain a run only in the three lines that a swap touches.
const SWAPS = ALL_SWAPS.map((swap) => ({
  swap,
  lines: LINES.filter((line) => swap.some((cell) => line.includes(cell))),
}));

/** Every run at its full length. The corner of an L lies in two of them. */
export function findRuns(board: Board, lines = LINES): Run[] {
  const runs: Run[] = [];
  for (const line of lines) {
    let start = 0;
    while (start < SIZE) {
      const end = endOfKind(board, line, start);
      if (end - start >= SHORTEST_RUN) runs.push(line.slice(start, end));
      start = end;
    }
  }
  return runs;
}

function endOfKind(board: Board, line: Line, start: number): number {
  const kind = kindAt(board, line[start] as Cell);
  let end = start + 1;
  while (end < SIZE && kindAt(board, line[end] as Cell) === kind) end++;
  return end;
}

/** The moves of a board that has no run, from the top down. */
export function* findMoves(still: Board): Generator<Move> {
  for (const { swap, lines } of SWAPS) {
    const board = swapped(still, swap);
    const runs = findRuns(board, lines);
    if (runs.length > 0) yield { swap, board, runs };
  }
}

export const hasMove = (still: Board): boolean => !findMoves(still).next().done;
