import type { Dice } from "../random.ts";
import { reshuffled } from "./deal.ts";
import { type Board, type Gem, gemAt, isPower, kindAt, powerGem, swapped } from "./gems.ts";
import { type Cell, cellAt, rowOf, SIZE, type Swap } from "./grid.ts";
import { findMoves, findRuns, hasMove, type Run } from "./runs.ts";

export const POINTS_PER_GEM = 10;
const POWER_RUN = 5;

/** What one move did. */
export interface Tally {
  gems: number;
  /** Rounds of crushing after the swap's own. */
  cascades: number;
  points: number;
  /** Rows that power gems burst. */
  bursts: number;
}

export interface Outcome {
  board: Board;
  tally: Tally;
  reshuffled: boolean;
}

/** Plays a swap until the board is still. Undefined if it makes no run. */
export function playSwap(
  before: Board,
  swap: Swap,
  kinds: number,
  dice: Dice,
): Outcome | undefined {
  const board = swapped(before, swap);
  const tally: Tally = { gems: 0, cascades: 0, points: 0, bursts: 0 };
  let runs = findRuns(board);
  if (runs.length === 0) return undefined;
  for (let depth = 1; runs.length > 0; depth++) {
    const { cells, bursts } = crushedBy(runs, board);
    tally.gems += cells.size;
    tally.cascades = depth - 1;
    tally.points += cells.size * POINTS_PER_GEM * depth;
    tally.bursts += bursts;
    leavePowerGems(board, runs, cells);
    fall(board, cells, () => dice.between(0, kinds - 1));
    runs = findRuns(board);
  }
  const stuck = !hasMove(board);
  return { board: stuck ? reshuffled(board, dice) : board, tally, reshuffled: stuck };
}

/** The move that scores most before cascades. It never looks at the gems still to come. */
export function bestMove(board: Board): { swap: Swap; points: number } {
  const moves = [...findMoves(board)].map((move) => ({
    swap: move.swap,
    points: crushedBy(move.runs, move.board).cells.size * POINTS_PER_GEM,
  }));
  // On a tie the lowest wins: more gems fall after it, so a cascade is likelier.
  return moves.reduce((best, move) => (move.points >= best.points ? move : best));
}

// A power gem set off by a burst lies in the row that is bursting, so one pass finds every row.
function crushedBy(runs: readonly Run[], board: Board): { cells: Set<Cell>; bursts: number } {
  const cells = new Set<Cell>();
  const rows = new Set<number>();
  for (const run of runs) {
    for (const cell of run) {
      cells.add(cell);
      if (isPower(gemAt(board, cell))) rows.add(rowOf(cell));
    }
  }
  for (const row of rows) {
    for (let column = 0; column < SIZE; column++) cells.add(cellAt(row, column));
  }
  return { cells, bursts: rows.size };
}

/** Each long run leaves one in its middle, which after a swap is where the moved gem landed. */
function leavePowerGems(board: Gem[], runs: readonly Run[], gaps: Set<Cell>): void {
  for (const run of runs) {
    if (run.length < POWER_RUN) continue;
    const cell = run[Math.floor(run.length / 2)] as Cell;
    board[cell] = powerGem(kindAt(board, cell));
    gaps.delete(cell);
  }
}

// New gems are drawn column by column, lowest first. Saves and shared deals rely on that order.
function fall(board: Gem[], gaps: ReadonlySet<Cell>, draw: () => Gem): void {
  for (let column = 0; column < SIZE; column++) {
    let landing = cellAt(SIZE - 1, column);
    for (let cell = landing; cell >= 0; cell -= SIZE) {
      if (gaps.has(cell)) continue;
      board[landing] = gemAt(board, cell);
      landing -= SIZE;
    }
    for (; landing >= 0; landing -= SIZE) board[landing] = draw();
  }
}
