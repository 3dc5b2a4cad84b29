import fc from "fast-check";
import { expect, test } from "vitest";
import { dealBoard } from "../../../src/games/match3/cascade.ts";
import { PUZZLE_GRID, swapped, TIMED_GRID } from "../../../src/games/match3/grid.ts";
import { findMoves, findRuns } from "../../../src/games/match3/runs.ts";
import { dice } from "../../../src/games/random.ts";
import { anyRandom, SEEDED } from "../../support/games.ts";

test.each([
  ["timed", TIMED_GRID],
  ["Puzzle", PUZZLE_GRID],
])("the moves of a %s board are all the swaps that make a run, in order", (_, grid) => {
  const property = fc.property(anyRandom, fc.integer({ min: 4, max: 8 }), (random, kinds) => {
    const board = dealBoard(grid, kinds, dice(random));
    const tried = grid.swaps
      .map(({ swap }) => swap)
      .filter((swap) => findRuns(swapped(board, swap), grid.lines).length > 0);
    expect([...findMoves(board, grid)].map(({ swap }) => swap)).toEqual(tried);
  });
  fc.assert(property, SEEDED);
});
