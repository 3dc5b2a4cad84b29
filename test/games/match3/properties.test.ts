import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { reshuffled } from "../../../src/games/match3/cascade.ts";
import { DIRECTIONS, pack, TIMED_GRID, unpack } from "../../../src/games/match3/grid.ts";
import { match3 } from "../../../src/games/match3/index.ts";
import type { State } from "../../../src/games/match3/timed/rules.ts";
import { MIDDLE_WINDOW, shows, slid, windowOver } from "../../../src/games/match3/timed/rules.ts";
import { dice } from "../../../src/games/random.ts";
import { anyRandom, input, SEEDED } from "../../support/games.ts";
import { findMove, hasRun, isMove, PAIRS, playSlowly, pointsBeforeCascades } from "./obvious.ts";
import { aMove, dealt, press, typeSwap } from "./support.ts";

const FEWER = { ...SEEDED, numRuns: 30 };
const anyPair = fc.nat(PAIRS.length - 1);

// Power gems are rare in honest play, so a few are planted.
const anyGame = fc
  .tuple(anyRandom, fc.integer({ min: 5, max: 8 }), fc.array(fc.nat(99), { maxLength: 12 }))
  .map(([random, kinds, powers]): State => {
    const state = dealt({ random, options: { kinds: String(kinds) } });
    const gems = [...state.board].map((gem, n) => (powers.includes(n) ? gem.toUpperCase() : gem));
    return { ...state, board: gems.join("") };
  });

function expectPlayable({ board, kinds }: Pick<State, "board" | "kinds">) {
  expect(board).toMatch(new RegExp(`^[${"abcdefgh".slice(0, kinds)}]{100}$`, "i"));
  expect(hasRun(board)).toBe(false);
  expect(findMove(board)).toBeDefined();
}

describe("the rules, against the obvious version", () => {
  it("deals a hundred gems of every kind asked for, with no run and a move", () => {
    const property = fc.property(anyGame, (state) => {
      expectPlayable(state);
      expect(new Set(state.board.toLowerCase()).size).toBe(state.kinds);
    });
    fc.assert(property, SEEDED);
  });

  it("gives the same board and score after every move, and always leaves a move", () => {
    const moves = fc.array(anyPair, { minLength: 10, maxLength: 10 });
    const property = fc.property(anyGame, moves, (first, starts) => {
      let state = first;
      for (const start of starts) {
        const swap = aMove(state, start);
        const source = dice(state.random);
        const draw = () => "abcdefgh".charAt(source.between(0, first.kinds - 1));
        const { board, ...tally } = playSlowly(state.board, swap, draw);
        const next = typeSwap(state, swap).state;
        expect(next.last).toMatchObject(tally);
        expect(next.score).toBe(state.score + tally.points);
        if (findMove(board)) expect(next.board).toBe(board);
        else expect([...next.board].sort()).toEqual([...board].sort());
        expectPlayable(next);
        state = next;
      }
    });
    fc.assert(property, FEWER);
  });

  it("takes back exactly the swaps that make no run, at no cost", () => {
    const property = fc.property(anyGame, fc.constantFrom(...PAIRS), (state, swap) => {
      const next = typeSwap(state, swap).state;
      if (isMove(state.board, swap)) expect(next.moves).toBe(1);
      else expect(next).toEqual({ ...state, notice: { noRun: swap } });
    });
    fc.assert(property, SEEDED);
  });

  it("in a game stored by an earlier release, hints at the biggest crush, in the window", () => {
    const property = fc.property(anyGame, (state) => {
      const best = Math.max(...PAIRS.map((swap) => pointsBeforeCascades(state.board, swap)));
      const { hint, score, window } = press(
        { ...state, hintsCountCascades: undefined, score: 1000 },
        "hint",
      ).state;
      expect(hint && pointsBeforeCascades(state.board, hint.swap)).toBe(best);
      expect(score).toBe(1000 - best);
      expect(hint?.swap.map((cell) => shows(window, cell))).toEqual([true, true]);
    });
    fc.assert(property, { ...SEEDED, numRuns: 10 });
  });

  it("reshuffles any board into a playable one of the same gems", () => {
    const property = fc.property(anyGame, (state) => {
      const board = pack(reshuffled(TIMED_GRID, unpack(state.board), dice(state.random)));
      expect([...board].sort()).toEqual([...state.board].sort());
      expectPlayable({ ...state, board });
    });
    fc.assert(property, FEWER);
  });
});

describe("a game", () => {
  it("plays on identically after a save and a load", () => {
    const property = fc.property(anyGame, fc.array(anyPair, { minLength: 2 }), (first, starts) => {
      let straight = first;
      let saved = first;
      for (const start of starts) {
        const stored = JSON.stringify(press(saved, "save", { elapsed: 700 }).state);
        saved = press(JSON.parse(stored), "resume", { elapsed: 1e9 }).state;
        const swap = aMove(straight, start);
        saved = typeSwap(saved, swap, 300).state;
        straight = typeSwap(straight, swap, 1000).state;
        expect(saved).toEqual(straight);
      }
    });
    fc.assert(property, FEWER);
  });

  it("stays sound whatever is clicked or typed", () => {
    const known = ["type", "hint", "pause", "resume", "save", ...DIRECTIONS];
    const gem = fc.nat(120).map((cell) => `gem${cell}`);
    const action = fc.oneof(fc.constantFrom(...known), gem, fc.string());
    const click = fc.record({ action, text: fc.string(), elapsed: fc.nat(20_000) });
    const clicks = fc.array(click, { minLength: 30, maxLength: 60 });
    const property = fc.property(anyGame, clicks, (first, inputs) => {
      let state = first;
      for (const { action, ...rest } of inputs) {
        const reaction = match3.play(state, input(action, rest));
        if (!("state" in reaction)) continue;
        expect(reaction.state.timeLeft).toBeLessThanOrEqual(state.timeLeft);
        state = reaction.state;
        expect(state.score).toBeGreaterThanOrEqual(0);
        expect(reaction.timeoutMs).toBe(state.phase === "running" ? state.timeLeft : undefined);
        expect(shows(state.window, state.picked ?? state.window)).toBe(true);
      }
      expectPlayable(state);
    });
    fc.assert(property, FEWER);
  });
});

describe("the window", () => {
  const positions = new Set([MIDDLE_WINDOW]);
  for (const window of positions) {
    for (const direction of DIRECTIONS) positions.add(slid(window, direction));
  }

  it("has nine positions", () => {
    expect([...positions].sort((a, b) => a - b)).toEqual([0, 3, 6, 30, 33, 36, 60, 63, 66]);
  });

  it("can be brought over each of the 180 pairs from anywhere", () => {
    const missed = [...positions].flatMap((from) =>
      PAIRS.filter((swap) => {
        const window = windowOver(swap, from);
        return !positions.has(window) || !swap.every((cell) => shows(window, cell));
      }),
    );
    expect(PAIRS).toHaveLength(180);
    expect(missed).toEqual([]);
  });
});
