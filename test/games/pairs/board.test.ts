import fc from "fast-check";
import { expect, test } from "vitest";
import {
  columnOf,
  faceOf,
  fillBoard,
  isPair,
  isValidTile,
  rowOf,
  tileAt,
} from "../../../src/games/pairs/board.ts";
import { dice } from "../../../src/games/random.ts";
import { anyRandom, SEEDED, seeded } from "../../support/games.ts";

const board = [
  ["a", "b", "c"],
  ["c", "a", "b"],
];

test("tiles are counted along the rows from 1", () => {
  expect([rowOf(board, 3), columnOf(board, 3)]).toEqual([0, 2]);
  expect([rowOf(board, 4), columnOf(board, 4)]).toEqual([1, 0]);
  expect(tileAt(board, 1, 2)).toBe(6);
  expect([1, 2, 3, 4, 5, 6].map((tile) => faceOf(board, tile))).toEqual(board.flat());
});

test("only the board's own whole numbers are tiles", () => {
  const tried = [-1, 0, 1, 1.5, 6, 7, Number.NaN];
  expect(tried.filter((tile) => isValidTile(board, tile))).toEqual([1, 6]);
});

test("a tile pairs with its twin and never with itself", () => {
  expect([1, 2, 3, 4, 5, 6].filter((tile) => isPair(board, 1, tile))).toEqual([5]);
});

test("a board holds every face twice, in rows of one width", () => {
  const property = fc.property(anyRandom, (random) => {
    const filled = fillBoard([..."abcdef"], 4, dice(random));
    expect(filled.map((row) => row.length)).toEqual([4, 4, 4]);
    expect(filled.flat().sort().join("")).toBe("aabbccddeeff");
  });
  fc.assert(property, SEEDED);
});

test("all 90 arrangements of three pairs are equally likely", () => {
  const each = 200;
  const counts = new Map<string, number>();
  for (let seed = 0; seed < 90 * each; seed++) {
    const deal = String(fillBoard([..."abc"], 3, dice(seeded(seed))));
    counts.set(deal, (counts.get(deal) ?? 0) + 1);
  }
  const chiSquared = [...counts.values()].reduce((sum, n) => sum + (n - each) ** 2 / each, 0);
  expect(counts.size).toBe(90);
  // A fair dealer exceeds 136 once in a thousand runs, at 89 degrees of freedom.
  expect(chiSquared).toBeLessThan(136);
});
