import { describe, expect, it } from "vitest";
import { match3 } from "../../../src/games/match3/index.ts";
import { input, saying, seeded, setup, t } from "../../support/games.ts";
import { look } from "./look.ts";
import { aDud, aMove, dealt, drawn, press, stepOf, type, typeSwap } from "./support.ts";

const game = dealt();
const paused = press(game, "pause", { elapsed: 19_000 }).state;
const shownAfter = (state, typed) => look(stepOf(type(state, typed)).state).text;
const refusal = (cause: string) => ({ refuse: saying(cause) });

describe("the deal", () => {
  it("gives three minutes", () => {
    expect(match3.deal(setup())).toMatchObject({
      timeoutMs: 180_000,
      state: { score: 0, kinds: 6 },
    });
  });

  it.each(["4", "9", "6.5", "", "many"])("takes kinds %j for the default", (kinds) => {
    expect(dealt({ options: { kinds } }).kinds).toBe(6);
  });

  it("depends on the seed", () => {
    expect(dealt().board).toBe(game.board);
    expect(dealt({ random: seeded(2) }).board).not.toBe(game.board);
  });
});

describe("clicking", () => {
  it("swaps a picked gem with its neighbour, as typing does", () => {
    const state = { ...game, kinds: 8, board: drawn("aa.a"), window: 0 };
    const clicked = press(press(state, "gem3").state, "gem2").state;
    expect(clicked).toEqual(typeSwap(state, [3, 2]).state);
    expect(clicked.score).toBeGreaterThanOrEqual(30);
  });

  it("puts a gem back on a second click, and moves the pick to one that is no neighbour", () => {
    const picked = press(game, "gem33").state;
    expect(press(picked, "gem33").state).toEqual(game);
    expect(press(picked, "gem44").state).toEqual({ ...game, picked: 44 });
  });

  it("keeps the pick while the window still shows it", () => {
    expect(press({ ...game, picked: 36 }, "right").state).toMatchObject({ window: 36, picked: 36 });
    expect(press({ ...game, picked: 33 }, "right").state.picked).toBeUndefined();
  });

  it.each([
    [36, "right", 30],
    [30, "left", 36],
    [3, "up", 63],
    [66, "down", 6],
  ])("wraps the window around: from %i, %s leads to %i", (window, way, next) => {
    expect(press({ ...game, window }, way).state.window).toBe(next);
  });

  it.each(["gem0", "gem100", "gem", "toString", ""])("refuses the action %j", (action) => {
    expect(match3.play(game, input(action))).toEqual(refusal("not on this board"));
  });
});

describe("a hint", () => {
  it("never takes the score below 0", () => {
    expect(press({ ...game, score: 10 }, "hint").state).toMatchObject({
      score: 0,
      hint: { cost: 10 },
    });
  });

  it("is paid for once, until the board changes", () => {
    const hinted = press({ ...game, score: 500 }, "hint").state;
    const again = press(typeSwap(hinted, aDud(hinted)).state, "hint").state;
    expect(again).toEqual(hinted);
    const moved = typeSwap(again, aMove(again)).state;
    expect(press(moved, "hint").state.score).toBeLessThan(moved.score);
  });
});

describe("the clock", () => {
  it("is charged by each step", () => {
    const step = press(press(game, "left", { elapsed: 4000 }).state, "up", { elapsed: 15_000 });
    expect(step.timeoutMs).toBe(161_000);
  });

  it("ends the game, ranked, when it runs out", () => {
    const step = match3.timer.expire?.({ ...dealt({ options: { kinds: "7" } }), score: 340 });
    expect(step?.result).toMatchObject({ outcome: "won", score: 340, variant: "7", ranked: true });
    expect(step?.timeoutMs).toBeUndefined();
  });

  it("counts a move that comes with the time used up, and then ends", () => {
    const { result, wait } = typeSwap(game, aMove(game), 180_200);
    expect(result?.score).toBeGreaterThanOrEqual(30);
    expect(wait).toBeUndefined();
  });

  it.each(["pause", "save"])("cannot be stopped by %s once it has run out", (action) => {
    const step = press(game, action, { elapsed: 180_000 });
    expect(step.state.phase).toBe("timeUp");
    expect(step.save).toBeUndefined();
  });

  it("stands still in a pause", () => {
    expect(press(game, "pause").timeoutMs).toBeUndefined();
    expect(press(paused, "resume", { elapsed: 999_000 }).timeoutMs).toBe(161_000);
  });

  it("is paused as stored after a restart", () => {
    const state = press(game, "left", { elapsed: 19_000 }).state;
    expect(match3.timer.recover?.(state)).toEqual({ state: { ...state, phase: "paused" } });
  });
});

describe("pause, save and exit", () => {
  it("saves a running or a paused game, paused", () => {
    expect(press(game, "save", { elapsed: 19_000 })).toEqual({ state: paused, save: true });
    expect(press(paused, "save")).toEqual({ state: paused, save: true });
    expect(t(match3.saves.describe(paused))).toBe("Score 0 · 2:41 left · 6 kinds");
  });

  it("allows no move or hint in a pause", () => {
    for (const action of ["gem33", "left", "hint"]) {
      expect(match3.play(paused, input(action))).toEqual(refusal("paused"));
    }
    expect(type(paused, "D4 D5")).toEqual(refusal("paused"));
  });

  it("keeps the score, ranked, on Exit and when ended from outside", () => {
    const result = { outcome: "quit", score: 340, ranked: true };
    expect(press({ ...game, score: 340 }, "quit").result).toMatchObject(result);
    expect(press({ ...paused, score: 340 }, "quit").result).toMatchObject(result);
    expect(match3.quit({ ...game, score: 340 }).result).toMatchObject(result);
  });

  it("takes nothing after the end", () => {
    expect(match3.play(match3.quit(game).state, input("resume"))).toEqual(refusal("over"));
  });

  it("does all of it by typing", () => {
    expect(match3.play(paused, input("type"))).toHaveProperty("ask");
    expect(type(game, "P")).toEqual(press(game, "pause"));
    expect(type(game, "S")).toEqual(press(game, "save"));
    expect(type(paused, "start")).toEqual(press(paused, "resume"));
    expect(type(game, "ESC")).toEqual(press(game, "quit"));
    expect(shownAfter(game, "start")).toContain("Pause and then Start");
    expect(shownAfter(game, "load")).toContain("press Load");
  });
});

describe.each(["daily", "duel", "party"] as const)("in a %s", (slot) => {
  const state = dealt({ slot, options: { kinds: "5" } });

  it("there are six kinds, unless a challenger chose", () => {
    expect(state.kinds).toBe(5);
  });

  it("pause, save and load are refused by their cause", () => {
    expect(shownAfter(state, "P")).toContain("Only a solo game can be paused");
    expect(shownAfter(state, "S")).toContain("Only a solo game can be saved");
    expect(shownAfter(state, "load")).toContain("Only a solo game can be loaded");
    expect(match3.play(state, input("save"))).toEqual(refusal("Only a solo game can be saved"));
  });

  it("the picture shows when points were made, and no gem of the board", () => {
    const scored = { ...state, pace: [500, 140, 0, 0, 0, 0] };
    const { result } = stepOf(type(typeSwap(scored, aMove(state), 170_000).state, "exit"));
    expect(result?.picture).toMatch(/^🟩🟨🟥{3}[🟩🟨]$/u);
  });
});
