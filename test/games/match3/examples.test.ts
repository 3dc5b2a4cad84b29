import { describe, expect, it } from "vitest";
import { findBiggestCrush, playSwap } from "../../../src/games/match3/cascade.ts";
import { pack, type Swap, TIMED_GRID, unpack } from "../../../src/games/match3/grid.ts";
import { readTyped } from "../../../src/games/match3/typed.ts";
import { dice } from "../../../src/games/random.ts";
import { seeded } from "../../support/games.ts";
import { findMove, hasRun } from "./obvious.ts";
import { drawn, STRIPES, withSpareMove } from "./support.ts";

/** Plays a move, with the new gems taken in turn from `supply`. */
function play(board: string, move: string, supply = "bcd") {
  const { swap } = readTyped(TIMED_GRID, move) as { swap: Swap };
  let taken = 0;
  const draw = () => unpack(supply)[taken++ % supply.length] as number;
  const outcome = playSwap(TIMED_GRID, unpack(board), swap, { dice: dice(seeded(1)), draw });
  return outcome && { ...outcome, board: pack(outcome.board) };
}

const playOn = (lines: string[], move: string, supply?: string) =>
  play(withSpareMove(drawn(...lines)), move, supply);
const top = (board: string | undefined, rows: number) => board?.match(/.{10}/g)?.slice(0, rows);
const powerGems = (board: string | undefined) => board?.replace(/[a-h]/g, "");

describe("worked examples", () => {
  it("crushes three, lets the gems above fall and fills the top", () => {
    const outcome = playOn(["dcb", "aa.a"], "D2 C2");
    expect(outcome?.tally).toEqual({ gems: 3, cascades: 0, points: 30, bursts: 0 });
    expect(top(outcome?.board, 2)).toEqual(["bcdhefghef", "dcbhfghefg"]);
  });

  it("never counts a diagonal", () => {
    expect(playOn(["a", ".a", "...a"], "D3 C3")).toBeUndefined();
  });

  it("leaves no power gem after a run of four", () => {
    const outcome = playOn(["aa.a", "..a"], "C2 C1");
    expect(outcome?.tally.points).toBe(40);
    expect(powerGems(outcome?.board)).toBe("");
  });

  it("leaves a power gem where the moved gem completed a run of five", () => {
    const outcome = playOn(["aa.aa", "..a"], "C2 C1");
    expect(outcome?.tally).toEqual({ gems: 5, cascades: 0, points: 50, bursts: 0 });
    expect(top(outcome?.board, 1)).toEqual(["bcAdbfghef"]);
  });

  it("lets the power gem of an upright run of five fall to its foot", () => {
    const outcome = playOn(["a", "a", ".a", "a", "a"], "B3 A3");
    expect(top(outcome?.board, 5)?.map((line) => line[0])).toEqual([..."bdcbA"]);
  });

  it("counts an L as its two straight runs: five gems, the corner once, no power gem", () => {
    const outcome = playOn([".a", ".a", "a.aa"], "A3 B3");
    expect(outcome?.tally).toEqual({ gems: 5, cascades: 0, points: 50, bursts: 0 });
    expect(powerGems(outcome?.board)).toBe("");
  });

  it("bursts the whole row of a power gem in a run", () => {
    const outcome = playOn(["Aa.a"], "D1 C1");
    expect(outcome?.tally).toEqual({ gems: 10, cascades: 0, points: 100, bursts: 1 });
    expect(top(outcome?.board, 1)).toEqual(["bcdbcdbcdb"]);
  });

  it("bursts the row, not the column, when the run is upright", () => {
    expect(playOn(["A", "a", ".a"], "B3 A3")?.tally).toMatchObject({ gems: 12, points: 120 });
  });

  it("does not burst a power gem that is only swapped", () => {
    expect(powerGems(playOn(["aaBa"], "D1 C1", "cd")?.board)).toBe("B");
  });

  it("sets off another power gem in the bursting row, and spares one in the next", () => {
    const outcome = playOn(["Aa.a....B", "......C"], "D1 C1");
    expect(outcome?.tally).toMatchObject({ gems: 10, points: 100 });
    expect(powerGems(outcome?.board)).toBe("C");
  });

  it("chains power gems: two in one upright run burst two rows and the gems in them", () => {
    const outcome = playOn(["A....B", "A......C", ".a"], "B3 A3");
    expect(outcome?.tally).toEqual({ gems: 21, cascades: 0, points: 210, bursts: 2 });
    expect(powerGems(outcome?.board)).toBe("");
  });

  it("keeps the power gem that a run of five makes while its row bursts", () => {
    const outcome = playOn(["Aa.aa", "..a"], "C2 C1");
    expect(outcome?.tally.points).toBe(100);
    expect(top(outcome?.board, 1)).toEqual(["bcAdbcdbcd"]);
  });

  it("scores each gem ten times the depth of its cascade", () => {
    const outcome = playOn(["aa.a"], "D1 C1", "bbbcccbcd");
    expect(outcome?.tally).toEqual({ gems: 9, cascades: 2, points: 30 + 60 + 90, bursts: 0 });
  });

  it("reshuffles the same gems when no move is left", () => {
    const stuck = `bcdg${STRIPES.slice(4, 99)}A`;
    expect(findMove(stuck)).toBeUndefined();
    const outcome = play(`aaga${stuck.slice(4)}`, "D1 C1");
    const board = outcome?.board ?? "";
    expect(outcome).toMatchObject({ reshuffled: true, tally: { points: 30 } });
    expect([...board].sort()).toEqual([...stuck].sort());
    expect(hasRun(board)).toBe(false);
    expect(findMove(board)).toBeDefined();
  });

  it("hints at a burst row rather than a run of five", () => {
    const board = unpack(drawn("bb.bb", "..b", "", "", "Aa.a"));
    expect(findBiggestCrush(TIMED_GRID, board)).toEqual({ swap: [42, 43], points: 100 });
  });
});
