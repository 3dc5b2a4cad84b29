import type { Dice } from "../random.ts";
import { type Board, type Gem, kindAt, kindOf } from "./gems.ts";
import type { Grid } from "./grid.ts";
import { hasMove, SHORTEST_RUN } from "./runs.ts";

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
      if (back > room || kindAt(laid, cell - back * stride) !== kindOf(gem)) return false;
    }
    return true;
  };
  return matchesBack(1, grid.columnOf(cell)) || matchesBack(grid.width, grid.rowOf(cell));
}
