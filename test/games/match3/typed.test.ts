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
    ["İ3 J3", [28, 29]],
    ["ı3 rıght", [28, 29]],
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
    ["HİNT", "hint"],
  ])("reads %j as %s", (typed, command) => {
    expect(readTyped(TIMED_GRID, typed)).toEqual({ command });
  });

  it.each([
    ["K4 J4", "No cell K4: use A1–J10"],
    ["D10 D11", "No cell D11:"],
    ["A0 A1", "No cell A0:"],
    ["0 1", "No cell 0: use 1–100"],
    ["100 101", "No cell 101:"],
    ["3444", "No cell 3444:"],
    ["9".repeat(24), "No cell 999999…:"],
    [`A${"9".repeat(23)}`, "No cell A99999…:"],
    ["J4 right", "J4 is at that edge"],
    ["A1 up", "A1 is at that edge"],
    ["D4 E5", "D4 and E5 are diagonal"],
    ["D4 D6", "D4 and D6 do not touch"],
    ["10 11", "J1 and A2 do not touch"],
    ["D4 34", "D4 was named twice"],
    ["D4", "D4 needs a second gem"],
    ["D4 sideways", '"sideways" is not up, down, left or right'],
    ["D4 D5 D6", "is not a move"],
    ["-1 2", "is not a move"],
    ["constructor", "is not a move"],
    ["   ", "Type a move like"],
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
