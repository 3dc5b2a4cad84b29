import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TIMED_GRID } from "../../../src/games/match3/grid.ts";
import { readTyped } from "../../../src/games/match3/typed.ts";
import { SEEDED, saying } from "../../support/games.ts";
import { PAIRS } from "./obvious.ts";

describe("a typed move", () => {
  it.each([
    ...["D4 D5", "d4-d5", "d4d5", "D4 down", "34 44"],
    ...["  d4 ,  D5 ", "d4down", "D4–D5", "34-44", "34 down", "D4 44", "Ｄ４ Ｄ５"],
  ])("reads %j as D4 D5", (typed) => {
    expect(readTyped(TIMED_GRID, typed)).toEqual({ swap: [33, 43] });
  });

  it.each([
    ["a10b10", [90, 91]],
    ["J10 up", [99, 89]],
    ["100 99", [99, 98]],
    ["1 right", [0, 1]],
    ["B1 left", [1, 0]],
  ])("reads %j at the edge", (typed, swap) => {
    expect(readTyped(TIMED_GRID, typed)).toEqual({ swap });
  });

  it("reads back every pair, by name and by number", () => {
    for (const swap of PAIRS) {
      expect(readTyped(TIMED_GRID, TIMED_GRID.swapName(swap))).toEqual({ swap });
      expect(readTyped(TIMED_GRID, `${swap[0] + 1} ${swap[1] + 1}`)).toEqual({ swap });
    }
  });

  it.each([
    ["P", "pause"],
    ["p", "pause"],
    ["S", "save"],
    ["start", "start"],
    ["ESC", "exit"],
    [" Exit ", "exit"],
    ["hint", "hint"],
  ])("reads %j as %s", (typed, command) => {
    expect(readTyped(TIMED_GRID, typed)).toEqual({ command });
  });

  it.each([
    ["K4 J4", "K4 is off the board"],
    ["D10 D11", "D11 is off the board"],
    ["A0 A1", "A0 is off the board"],
    ["0 1", "Cell 0 is off the board"],
    ["100 101", "Cell 101 is off the board"],
    ["3444", "Cell 3444 is off the board"],
    ["J4 right", "J4 right is off the board"],
    ["A1 up", "A1 up is off the board"],
    ["D4 E5", "D4 and E5 are diagonal"],
    ["D4 D6", "D4 and D6 are too far apart"],
    ["10 11", "J1 and A2 are too far apart"],
    ["D4 34", "the same cell"],
    ["D4", "D4 is one gem"],
    ["D4 sideways", '"sideways" is not a direction'],
    ["D4 D5 D6", "is not a move"],
    ["-1 2", "is not a move"],
    ["constructor", "is not a move"],
    ["   ", "Nothing was typed"],
    ["@everyone **x**", '"\\@everyone \\*\\*x\\*\\*" is not a move'],
  ])("refuses %j by its cause", (typed, cause) => {
    expect(readTyped(TIMED_GRID, typed)).toEqual({ refuse: saying(cause) });
  });

  it("answers any text, however long, in a short line", () => {
    const anyText = fc.oneof(
      fc.string({ unit: "binary", maxLength: 4000, size: "max" }),
      fc.stringMatching(/^[a-k]?\d{1,300} [a-z]{1,300}$/, { size: "max" }),
    );
    const property = fc.property(anyText, (typed) => {
      expect(JSON.stringify(readTyped(TIMED_GRID, typed)).length).toBeLessThan(250);
    });
    fc.assert(property, SEEDED);
  });
});
