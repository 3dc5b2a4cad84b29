import type { Cell, Grid, Line, Swap } from "./grid.ts";
import { type Board, kindAt, swapped, UNSEEN } from "./grid.ts";

export const SHORTEST_RUN = 3;

/** Gems of one kind in a straight line, from the left or from the top. */
export type Run = readonly Cell[];

/** A swap that makes runs, with the board as it leaves it. */
export interface Move {
  swap: Swap;
  board: Board;
  runs: readonly Run[];
}

/** Every run at its full length. The corner of an L lies in two of them. */
export function findRuns(board: Board, lines: readonly Line[]): Run[] {
  const runs: Run[] = [];
  for (const line of lines) {
    let start = 0;
    while (start < line.length) {
      const end = findKindEnd(board, line, start);
      if (end - start >= SHORTEST_RUN && board[line[start] as Cell] !== UNSEEN)
        runs.push(line.slice(start, end));
      start = end;
    }
  }
  return runs;
}

function findKindEnd(board: Board, line: Line, start: number): number {
  const kind = kindAt(board, line[start] as Cell);
  let end = start + 1;
  while (end < line.length && kindAt(board, line[end] as Cell) === kind) end++;
  return end;
}

/** The moves of a board that has no run, from the top down. */
export function* findMoves(still: Board, grid: Grid): Generator<Move> {
  // A still board can gain a run only in the lines that a swap touches.
  for (const { swap, lines } of grid.swaps) {
    // Every board that is drawn asks for the best move, so most swaps must be ruled out cheaply.
    if (!makesRun(still, grid, swap[0], swap[1]) && !makesRun(still, grid, swap[1], swap[0]))
      continue;
    const board = swapped(still, swap);
    const runs = findRuns(board, lines);
    if (runs.length > 0) yield { swap, board, runs };
  }
}

/** Whether the gem at `from` would be in a run at its neighbour `to`. */
function makesRun(board: Board, grid: Grid, from: Cell, to: Cell): boolean {
  const { width, height } = grid;
  const row = grid.toRow(to);
  const column = grid.toColumn(to);
  const across =
    countAlike(board, from, to, -1, column) + countAlike(board, from, to, 1, width - 1 - column);
  const down =
    countAlike(board, from, to, -width, row) + countAlike(board, from, to, width, height - 1 - row);
  return 1 + Math.max(across, down) >= SHORTEST_RUN;
}

/** How many gems of the kind at `from` follow `to` in one direction, within `room` cells. */
function countAlike(board: Board, from: Cell, to: Cell, step: number, room: number): number {
  const kind = kindAt(board, from);
  let count = 0;
  for (let cell = to + step; count < room && cell !== from; cell += step) {
    if (kindAt(board, cell) !== kind) break;
    count++;
  }
  return count;
}

export const hasMove = (still: Board, grid: Grid): boolean => !findMoves(still, grid).next().done;
