import { describe, expect, test } from "vitest";
import { firstSession } from "../../src/engine/commit.ts";
import { NO_CLOCK } from "../../src/engine/deadlines.ts";
import { decide } from "../../src/engine/decide.ts";
import { writeStamp } from "../../src/engine/render.ts";
import { soloMode } from "../../src/features/solo/mode.ts";
import { match3 } from "../../src/games/match3/index.ts";
import { memory } from "../../src/games/memory/index.ts";
import { simon } from "../../src/games/simon/index.ts";
import { setup } from "../support/games.ts";
import { ANN, BEN, target } from "./support.ts";

const IDLE_SCREEN = { isActive: false, isPlayingFrames: false, framesVersion: 0 };

function decision(
  game,
  event,
  { session = {}, clock = {}, screen = {}, mode = soloMode, deal = {} } = {},
) {
  const draft = { game: game.id, mode: "solo", data: {}, players: [ANN], options: {}, home: "0" };
  const stored = {
    ...firstSession(draft, game.deal(setup(deal)), target()),
    version: 3,
    ...session,
  };
  const context = {
    game,
    mode,
    children: [],
    now: 0,
    clock: { ...NO_CLOCK, ...clock },
    screen: { ...IDLE_SCREEN, ...screen },
  };
  const frozen = structuredClone(stored);
  const decided = decide(stored, event, context);
  expect(stored).toEqual(frozen);
  return decided;
}

const move = (game, action: string, { version = 3, ...changes } = {}) => ({
  type: "move",
  move: { tag: game.id, sessionId: "s", version, action },
  playerId: ANN.id,
  interactionId: "new",
  at: 0,
  ...changes,
});

const OVER = { result: { outcome: "won" } };

describe("a move", () => {
  test.each([
    [
      "in turn is committed",
      move(memory, "1"),
      {},
      { type: "commit", step: { state: { picked: [1] } } },
    ],
    [
      "by a stranger is rejected",
      move(memory, "1", { playerId: BEN.id }),
      {},
      { reason: "stranger" },
    ],
    ["for another game is rejected", move(simon, "red"), {}, { reason: "over" }],
    ["on an earlier frame redraws", move(memory, "1", { version: 2 }), {}, { type: "redraw" }],
    [
      "on a retired board says so",
      move(memory, "1"),
      { session: { board: { version: 4 } } },
      { reason: "moved" },
    ],
    [
      "that was already applied redraws",
      move(memory, "1"),
      { session: { recent: ["new"] } },
      { type: "redraw" },
    ],
    [
      "during frames is ignored",
      move(memory, "1"),
      { screen: { isPlayingFrames: true } },
      { type: "ignore" },
    ],
    ["that the rules refuse changes nothing", move(memory, "17"), {}, { type: "refuse" }],
    ["can ask a question", move(memory, "type"), {}, { type: "ask" }],
    [
      "after a lost ending shows that ending",
      move(memory, "1"),
      { session: OVER },
      { type: "resendFinalFrame" },
    ],
    [
      "while the ending is on its way is rejected",
      move(memory, "1"),
      { session: OVER, screen: { isActive: true } },
      { reason: "over" },
    ],
  ])("%s", (_, event, given, expected) => {
    expect(decision(memory, event, given)).toMatchObject(expected);
  });

  test("after an interruption recovers, and is not played", () => {
    const decided = decision(match3, move(match3, "hint"), { clock: { isInterrupted: true } });
    expect(decided.step.state).toMatchObject({ phase: "paused" });
    expect(decided.step.state.hint).toBeUndefined();
  });

  test.each([
    [{ version: 2, duringFrames: false }, "commit"],
    [{ version: 2, duringFrames: true }, "redraw"],
    [{ version: 1, duringFrames: false }, "redraw"],
  ])("on stable ids stamped %j gives: %s", (stamp, type) => {
    const event = move(simon, "red", {
      version: 0,
      stamp: writeStamp(stamp),
    });
    expect(decision(simon, event, { screen: { framesVersion: 2 } }).type).toBe(type);
  });

  test.each([
    [180_000, "running"],
    [180_001, "timeUp"],
  ])("made after %i ms that arrives in the grace leaves the game %s", (after, phase) => {
    const event = move(match3, "hint", {
      at: Date.parse("2027-01-01") + after,
      shownAt: Date.parse("2027-01-01"),
    });
    expect(decision(match3, event, { clock: { isOverdue: true } }).step.state.phase).toBe(phase);
  });
});

test.each(["expire", "throttled", "boardLost", "idle"])(
  "%s is ignored once a move has come",
  (type) => {
    expect(decision(simon, { type, version: 2 })).toEqual({ type: "ignore" });
    expect(decision(simon, { type, version: 3 }).type).toMatch(/commit|remove/);
  },
);

test("quitting keeps a result only for a game under way", () => {
  expect(decision(simon, { type: "quit" }).ending.result).toMatchObject({ outcome: "quit" });
  expect(
    decision(simon, { type: "quit" }, { deal: { skipTitleScreen: false } }).ending,
  ).toBeUndefined();
  expect(decision(simon, { type: "quit" }, { session: OVER }).ending).toBeUndefined();
});

test("an idle game is kept for later if its mode can keep it, and is otherwise quit", () => {
  const idle = { type: "idle", version: 3 };
  expect(decision(match3, idle)).toEqual({
    type: "remove",
    notice: expect.anything(),
    write: expect.any(Function),
  });
  expect(decision(memory, idle).ending.result.outcome).toBe("quit");
});

test("resuming replays nothing unless the clock was lost, and never takes another process's game", () => {
  const resume = (clock) => decision(simon, { type: "resume" }, { clock });
  expect(resume({})).toEqual({ type: "relocate" });
  expect(resume({ isInterrupted: true }).step.state.note).toBe("restarted");
  expect(resume({ isInterrupted: true, runsElsewhere: true })).toMatchObject({
    reason: "elsewhere",
  });
});
