import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bestVisibleMove, playSwap, visiblePoints } from "../../../src/games/match3/cascade.ts";
import {
  PUZZLE_GRID as GRID,
  isPower,
  type Swap,
  UNSEEN,
  unpack,
} from "../../../src/games/match3/grid.ts";
import { match3 } from "../../../src/games/match3/index.ts";
import { countStars, type Puzzle } from "../../../src/games/match3/puzzle/rules.ts";
import { findMoves, findRuns } from "../../../src/games/match3/runs.ts";
import { dice } from "../../../src/games/random.ts";
import { UNICODE_ART } from "../../../src/ui/art.ts";
import { anyRandom, input, SEEDED, saying, seeded } from "../../support/games.ts";
import { DRAWN, look } from "./look.ts";
import { dealt, press, type } from "./support.ts";

const deal = (random = seeded(1)): Puzzle => dealt({ random, options: { mode: "puzzle" } });
const tap = (state: Puzzle, [from, to]: Swap) =>
  press(press(state, `gem${from}`).state, `gem${to}`);
const best = ({ board }: Puzzle) => bestVisibleMove(GRID, unpack(board)).swap;
const game = deal();

/** These rows, and under them stripes of kinds that Puzzle never draws, and a spare move. */
const withTop = (...rows: string[]): Puzzle => {
  const top = rows.join("");
  return { ...game, board: top + "efghghefefghghefefghghefddcd".slice(top.length) };
};

function playOut(first: Puzzle) {
  const steps = [tap(first, best(first))];
  while (!steps.at(-1).result) steps.push(tap(steps.at(-1).state, best(steps.at(-1).state)));
  return steps;
}

describe("the rules", () => {
  it("gives fifteen moves and no clock, always with a move to make, and par to the best in sight", () => {
    const property = fc.property(anyRandom, (random) => {
      const first = deal(random);
      const steps = playOut(first);
      expect(steps).toHaveLength(15);
      for (const { state, timeoutMs } of steps) {
        expect(state.board).toMatch(/^[a-d]{28}$/i);
        expect(findRuns(unpack(state.board), GRID.lines)).toEqual([]);
        expect([...findMoves(unpack(state.board), GRID)]).not.toEqual([]);
        expect(timeoutMs).toBeUndefined();
      }
      expect(steps[14].result).toMatchObject({
        variant: "puzzle",
        score: first.par,
        picture: "⭐⭐⭐",
      });
    });
    fc.assert(property, { ...SEEDED, numRuns: 20 });
  });

  it("leaves a power gem where the moved gem completed a run of four", () => {
    const topRowAfter = (rows: string[], swap: Swap) => {
      const supply = { draw: () => UNSEEN, dice: dice(seeded(1)) };
      return playSwap(GRID, unpack(withTop(...rows).board), swap, supply).board.slice(0, 4);
    };
    expect(topRowAfter(["abaa", "cacd"], [5, 1]).map(isPower)).toEqual([false, true, false, false]);
    expect(topRowAfter(["aaba", "cdad"], [6, 2]).map(isPower)).toEqual([false, false, true, false]);
  });

  it("refills each column from its own stream", () => {
    const next = tap(withTop("abcd", "acdb", "badc"), [9, 8]).state;
    expect(next.last).toMatchObject({ gems: 3, cascades: 0 });
    expect(next.streams.slice(1)).toEqual(game.streams.slice(1));
    const stream = dice(game.streams[0]);
    expect([8, 4, 0].map((cell) => next.board[cell])).toEqual(
      [8, 4, 0].map(() => "abcd"[stream.between(0, 3)]),
    );
  });

  it("counts as visible a cascade of gems on the board, and none of gems to come", () => {
    expect(visiblePoints(GRID, unpack(withTop("aaba").board), [2, 3])).toBe(30);
    const falling = withTop("bcdc", "adcd", "acdc", "cbbd", "adcc");
    expect(visiblePoints(GRID, unpack(falling.board), [12, 16])).toBe(30 + 60);
  });

  it("spends no move on a swap that makes no run, or on a hint", () => {
    const dud = tap(withTop("abcd"), [0, 1]);
    expect([dud.state.moves, dud.frames]).toEqual([0, undefined]);
    expect(press({ ...withTop("aaba"), score: 100 }, "hint").state).toMatchObject({
      moves: 0,
      score: 70,
    });
  });

  it.each([
    [0, 1],
    [1990, 1],
    [2000, 2],
    [2990, 2],
    [3000, 3],
  ])("gives %i points against a par of 3,000 %i stars", (score, stars) => {
    expect(countStars({ score, par: 3000 })).toBe(stars);
  });

  it("takes a typed move, and names what is wrong with anything else", () => {
    expect(type(game, GRID.swapName(best(game)))).toEqual(tap(game, best(game)));
    expect(type(game, "E1 E2")).toEqual({ refuse: saying("use A1–D7") });
    expect(type(game, "P")).toEqual({ refuse: saying("no pause, save or load") });
    expect(match3.play(game, input("gem28"))).toEqual({ refuse: saying("not on this board") });
  });
});

describe("the screens", () => {
  it("shows the swap and its crush in one frame", () => {
    const { state, frames } = tap(withTop("aaba"), [2, 3]);
    expect(frames).toHaveLength(1);
    const { button } = look(state, { cue: frames[0].cue });
    expect([0, 1, 2, 3].map((cell) => button(`gem${cell}`).emoji.name).join("")).toBe("💥💥💥💎");
  });

  it.each([UNICODE_ART, DRAWN])(
    "keeps 40 components and its lines in every frame, and dims nothing",
    (art) => {
      for (const { state, frames } of playOut(game)) {
        for (const { parts, text } of [
          look({ ...state, phase: "running" }, { art }),
          look(state, { art, cue: frames[0].cue }),
        ]) {
          expect(parts).toHaveLength(40);
          expect(text.split("\n")).toHaveLength(art.isDrawn ? 4 : 5);
          expect(parts.filter((part) => part.disabled)).toEqual([]);
        }
      }
    },
  );

  it("letters its columns and numbers its rows, as Type names them", () => {
    const { text, button } = look(game);
    expect(
      text
        .split("\n")
        .at(-1)
        .replace(/[\s\u200b]/g, ""),
    ).toBe("🇦🇧🇨🇩");
    expect([3, 4, 27].map((cell) => button(`gem${cell}`).label)).toEqual(["1", undefined, "7"]);
  });

  it("says at the end what the next star needed", () => {
    expect(look({ ...game, phase: "finished", score: 2100, par: 3000 }).text).toMatch(
      /Two stars.*2,100.*3,000\n900 more points/,
    );
  });

  it("asks before Exit, and gives an abandoned game its score but no star", () => {
    const state = { ...game, score: 2100, par: 3000 };
    expect(look(state).labels.slice(-3)).toEqual(["Exit", "Type", "Hint"]);
    const asking = press(state, "ask-exit").state;
    expect(press(asking, "resume").state).toEqual(state);
    const { state: last, result } = press(asking, "quit");
    expect(look(last).text).toMatch(/▫️▫️▫️\n\*\*No star.*2,100/);
    expect(result).toMatchObject({ outcome: "quit", score: 2100, picture: "🟥" });
  });
});
