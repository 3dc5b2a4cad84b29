import fc from "fast-check";
import { expect, test } from "vitest";
import {
  faceAt,
  findColumn,
  findRow,
  isValidTile,
  swapTiles,
  tileAt,
} from "../../../src/games/pairs/board.ts";
import { dealPairs } from "../../../src/games/pairs/deal.ts";
import { dice } from "../../../src/games/random.ts";
import { anyRandom, SEEDED, seeded, setup } from "../../support/games.ts";

const fillBoard = (faces, columns, dealer) =>
  dealPairs([...faces, ...faces], columns, dealer, setup()).board;
const board = [
  ["a", "b", "c"],
  ["c", "a", "b"],
];

test("tiles are counted along the rows from 1", () => {
  expect([findRow(board, 3), findColumn(board, 3)]).toEqual([0, 2]);
  expect([findRow(board, 4), findColumn(board, 4)]).toEqual([1, 0]);
  expect(tileAt(board, 1, 2)).toBe(6);
  expect([1, 2, 3, 4, 5, 6].map((tile) => faceAt(board, tile))).toEqual(board.flat());
});

test("only the board's own whole numbers are tiles", () => {
  const tried = [-1, 0, 1, 1.5, 6, 7, Number.NaN];
  expect(tried.filter((tile) => isValidTile(board, tile))).toEqual([1, 6]);
});

test("a swap moves two tiles and no others", () => {
  expect(swapTiles(board, 1, 6).join(" ")).toBe("b,b,c c,a,a");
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
