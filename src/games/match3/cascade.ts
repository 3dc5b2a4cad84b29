import type { Dice } from "../random.ts";
import type { Cell, Grid, Line, Swap } from "./grid.ts";
import {
  type Board,
  type Gem,
  gemAt,
  isPower,
  kindAt,
  powerGem,
  swapped,
  toKind,
  UNSEEN,
} from "./grid.ts";
import { findMoves, findRuns, hasMove, type Move, type Run, SHORTEST_RUN } from "./runs.ts";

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
  const tally = settle(grid, board, { swap, runs: findRuns(board, grid.lines) }, supply.draw);
  if (tally.gems === 0) return undefined;
  const stuck = !hasMove(board, grid);
  return { board: stuck ? reshuffled(grid, board, supply.dice) : board, tally, reshuffled: stuck };
}

/** Crushes and refills the board, in place, until it has no run. */
function settle(
  grid: Grid,
  board: Gem[],
  move: Pick<Move, "swap" | "runs">,
  draw: Supply["draw"],
): Tally {
  const tally: Tally = { gems: 0, cascades: 0, points: 0, bursts: 0 };
  let { runs } = move;
  for (let depth = 1; runs.length > 0; depth++) {
    const { cells, bursts } = crushedBy(grid, runs, board);
    tally.gems += cells.size;
    tally.cascades = depth - 1;
    tally.points += cells.size * POINTS_PER_GEM * depth;
    tally.bursts += bursts;
    const longRuns = runs.filter((run) => run.length >= grid.powerRun);
    const { rows, columns } = findDisturbed(grid, cells);
    leavePowerGems(board, longRuns, depth === 1 ? move.swap : [], cells);
    for (const column of columns) fall(grid, board, column, cells, draw);
    runs = findRuns(board, [...rows, ...columns]);
  }
  return tally;
}

/** The only lines that a crush can change. Every board that is drawn plays out all its moves. */
function findDisturbed(grid: Grid, crushed: ReadonlySet<Cell>): { rows: Line[]; columns: Line[] } {
  const touched = new Set<number>();
  for (const cell of crushed) touched.add(grid.toColumn(cell));
  return {
    rows: grid.rows.slice(0, grid.toRow(Math.max(...crushed)) + 1),
    columns: grid.columns.filter((_, column) => touched.has(column)),
  };
}

/** The move that scores most before cascades. See `Position.hintsCountCascades`. */
export function findBiggestCrush(grid: Grid, board: Board): ScoredSwap {
  return bestBy(
    grid,
    board,
    (move) => crushedBy(grid, move.runs, move.board).cells.size * POINTS_PER_GEM,
  );
}

/**
 * The best move, for the hint, the coach and Puzzle's par alike: the one that scores most with the
 * cascades that the gems now on the board would make. It never looks at the gems still to come.
 */
export function bestVisibleMove(grid: Grid, board: Board): ScoredSwap {
  return bestBy(grid, board, (move) => countVisible(grid, [...move.board], move));
}

export function visiblePoints(grid: Grid, board: Board, swap: Swap): number {
  const after = swapped(board, swap);
  return countVisible(grid, after, { swap, runs: findRuns(after, grid.lines) });
}

const drawUnseen = (): Gem => UNSEEN;

const countVisible = (grid: Grid, board: Gem[], move: Pick<Move, "swap" | "runs">): number =>
  settle(grid, board, move, drawUnseen).points;

function bestBy(grid: Grid, board: Board, countPoints: (move: Move) => number): ScoredSwap {
  const moves = [...findMoves(board, grid)].map((move) => ({
    swap: move.swap,
    points: countPoints(move),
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
      if (isPower(gemAt(board, cell))) rows.add(grid.toRow(cell));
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
function fall(
  grid: Grid,
  board: Gem[],
  column: Line,
  gaps: ReadonlySet<Cell>,
  draw: Supply["draw"],
): void {
  const bottom = column.at(-1) as Cell;
  let landing = bottom;
  for (let cell = bottom; cell >= 0; cell -= grid.width) {
    if (gaps.has(cell)) continue;
    board[landing] = gemAt(board, cell);
    landing -= grid.width;
  }
  for (; landing >= 0; landing -= grid.width) board[landing] = draw(grid.toColumn(bottom));
}

/** A board with no run and at least one move. */
export function dealBoard(grid: Grid, kinds: number, dice: Dice): Board {
  for (;;) {
    const board: Gem[] = [];
    while (board.length < grid.size) {
      const gem = dice.between(0, kinds - 1);
      if (!wouldEndRun(grid, board, gem)) board.push(gem);
    }
    if (hasMove(board, grid)) return board;
  }
}

/** The same gems, power gems too, with no run and at least one move. */
export function reshuffled(grid: Grid, board: Board, dice: Dice): Board {
  for (;;) {
    const next = layWithoutRuns(grid, dice.shuffled(board));
    if (next && hasMove(next, grid)) return next;
  }
}

// Few plain shuffles are free of runs, so a gem that would end one waits for a later cell.
function layWithoutRuns(grid: Grid, bag: Gem[]): Board | undefined {
  const board: Gem[] = [];
  while (bag.length > 0) {
    const index = bag.findIndex((gem) => !wouldEndRun(grid, board, gem));
    if (index < 0) return undefined;
    board.push(...bag.splice(index, 1));
  }
  return board;
}

/** Whether the gem, put in the next free cell, would end a run from the left or from above. */
function wouldEndRun(grid: Grid, laid: Board, gem: Gem): boolean {
  const cell = laid.length;
  const matchesBack = (stride: number, room: number): boolean => {
    for (let back = 1; back < SHORTEST_RUN; back++) {
      if (back > room || kindAt(laid, cell - back * stride) !== toKind(gem)) return false;
    }
    return true;
  };
  return matchesBack(1, grid.toColumn(cell)) || matchesBack(grid.width, grid.toRow(cell));
}
