import type { Dice } from "../random.ts";
import { reshuffled } from "./deal.ts";
import { type Board, type Gem, gemAt, isPower, kindAt, powerGem, swapped, UNSEEN } from "./gems.ts";
import type { Cell, Grid, Swap } from "./grid.ts";
import { findMoves, findRuns, hasMove, type Move, type Run } from "./runs.ts";

export const POINTS_PER_GEM = 10;

export interface ScoredSwap {
  swap: Swap;
  points: number;
}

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

/** Where new gems come from. */
export interface Supply {
  draw(column: number): Gem;
  /** For a reshuffle. */
  dice: Dice;
}

/** Plays a swap until the board is still. Undefined if it makes no run. */
export function playSwap(
  grid: Grid,
  before: Board,
  swap: Swap,
  supply: Supply,
): Outcome | undefined {
  const board = swapped(before, swap);
  const tally = settle(grid, board, swap, supply.draw);
  if (tally.gems === 0) return undefined;
  const stuck = !hasMove(board, grid);
  return { board: stuck ? reshuffled(grid, board, supply.dice) : board, tally, reshuffled: stuck };
}

/** Crushes and refills the board, in place, until it has no run. */
function settle(grid: Grid, board: Gem[], swap: Swap, draw: Supply["draw"]): Tally {
  const tally: Tally = { gems: 0, cascades: 0, points: 0, bursts: 0 };
  let runs = findRuns(board, grid.lines);
  for (let depth = 1; runs.length > 0; depth++) {
    const { cells, bursts } = crushedBy(grid, runs, board);
    tally.gems += cells.size;
    tally.cascades = depth - 1;
    tally.points += cells.size * POINTS_PER_GEM * depth;
    tally.bursts += bursts;
    const longRuns = runs.filter((run) => run.length >= grid.powerRun);
    leavePowerGems(board, longRuns, depth === 1 ? swap : [], cells);
    fall(grid, board, cells, draw);
    runs = findRuns(board, grid.lines);
  }
  return tally;
}

/** The move that scores most before cascades. It never looks at the gems still to come. */
export function bestMove(grid: Grid, board: Board): ScoredSwap {
  return bestBy(
    grid,
    board,
    (move) => crushedBy(grid, move.runs, move.board).cells.size * POINTS_PER_GEM,
  );
}

/** The move that scores most with the cascades that the gems now on the board would make. */
export function bestVisibleMove(grid: Grid, board: Board): ScoredSwap {
  return bestBy(grid, board, ({ swap }) => visiblePoints(grid, board, swap));
}

export function visiblePoints(grid: Grid, board: Board, swap: Swap): number {
  return settle(grid, swapped(board, swap), swap, () => UNSEEN).points;
}

function bestBy(grid: Grid, board: Board, pointsOf: (move: Move) => number): ScoredSwap {
  const moves = [...findMoves(board, grid)].map((move) => ({
    swap: move.swap,
    points: pointsOf(move),
  }));
  // On a tie the lowest wins: more gems fall after it, so a cascade is likelier.
  return moves.reduce((best, move) => (move.points >= best.points ? move : best));
}

// A power gem set off by a burst lies in the row that is bursting, so one pass finds every row.
export function crushedBy(
  grid: Grid,
  runs: readonly Run[],
  board: Board,
): { cells: Set<Cell>; bursts: number } {
  const cells = new Set<Cell>();
  const rows = new Set<number>();
  for (const run of runs) {
    for (const cell of run) {
      cells.add(cell);
      if (isPower(gemAt(board, cell))) rows.add(grid.rowOf(cell));
    }
  }
  for (const row of rows) {
    for (let column = 0; column < grid.width; column++) cells.add(grid.cellAt(row, column));
  }
  return { cells, bursts: rows.size };
}

/** Each run leaves one where the moved gem landed, or in a cascade in its middle. */
function leavePowerGems(
  board: Gem[],
  runs: readonly Run[],
  moved: readonly Cell[],
  gaps: Set<Cell>,
): void {
  for (const run of runs) {
    const cell = run.find((it) => moved.includes(it)) ?? (run[Math.floor(run.length / 2)] as Cell);
    board[cell] = powerGem(kindAt(board, cell));
    gaps.delete(cell);
  }
}

// New gems are drawn column by column, lowest first. Saves and shared deals rely on that order.
function fall(grid: Grid, board: Gem[], gaps: ReadonlySet<Cell>, draw: Supply["draw"]): void {
  for (let column = 0; column < grid.width; column++) {
    let landing = grid.cellAt(grid.height - 1, column);
    for (let cell = landing; cell >= 0; cell -= grid.width) {
      if (gaps.has(cell)) continue;
      board[landing] = gemAt(board, cell);
      landing -= grid.width;
    }
    for (; landing >= 0; landing -= grid.width) board[landing] = draw(column);
  }
}
