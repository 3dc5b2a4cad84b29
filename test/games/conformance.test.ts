import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UNICODE_ART } from "../../src/ui/art.ts";
import { moveId } from "../../src/ui/custom-id.ts";
import { ICONS } from "../../src/ui/icons.ts";
import { GAMES } from "../engine/support.ts";
import { anyRandom, input, SEEDED, setup, t, viewContext } from "../support/games.ts";

const RUNS = { ...SEEDED, numRuns: 30 };
const JUNK = [
  "",
  " ",
  "0",
  "-1",
  "999999999999999999999",
  "__proto__",
  "toString",
  "a:b",
  "gem100",
  "💥".repeat(40),
];
const LONGEST_PLAYER = { id: "9".repeat(20), name: "W".repeat(32) };

const parts = (blocks) =>
  blocks.flatMap((it) => [
    it,
    ...parts([...(it.components ?? []), ...(it.accessory ? [it.accessory] : [])]),
  ]);
const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** Our art with the longest ids. It fails on a piece that the game does not list, which would never be uploaded. */
function drawnArt(game) {
  const listed = new Set([...Object.values(ICONS), ...(game.art ?? [])]);
  const emojiOf = (piece) => {
    if (!listed.has(piece)) throw new Error(`${piece.layers} is not in the game's art`);
    return { id: "9".repeat(20), name: "t0000" };
  };
  return {
    isDrawn: true,
    inText: (piece) => `<:${emojiOf(piece).name}:${emojiOf(piece).id}>`,
    onButton: (piece) => ({ emoji: emojiOf(piece) }),
  };
}

function draw(game, { slot, seats }, state, cue?: unknown, art = UNICODE_ART) {
  const actions: string[] = [];
  const move = (action: string) => {
    actions.push(action);
    return moveId({ tag: game.id, sessionId: "x".repeat(15), version: 999_999, action });
  };
  const all = parts(
    game.view(
      state,
      viewContext({ slot, move, cue, art, players: new Array(seats).fill(LONGEST_PLAYER) }),
    ),
  );
  return { all, actions };
}

/** Presses the buttons that the choices point at, and lets time run out now and then. */
function playOut(game, dealt, choices: number[], through = (state) => state) {
  const steps = [game.deal(dealt)];
  for (const [index, choice] of choices.entries()) {
    const { state, result, timeoutMs } = steps.at(-1);
    if (result) break;
    const actions = draw(game, dealt, state).actions.filter((action) => action !== "quit");
    const next =
      choice === 0 && timeoutMs !== undefined
        ? game.timer.expire(through(state))
        : game.play(
            through(state),
            input(actions[choice % actions.length], { at: index * 2000, elapsed: 500 }),
          );
    if ("state" in next) steps.push(next);
  }
  return steps;
}

describe.each(GAMES)("$id", (game) => {
  const anyOptions = fc.constantFrom(
    ...game.ranking.variants.map(({ option }) =>
      option ? Object.fromEntries([option.split(":")]) : {},
    ),
  );
  const anySetup = fc
    .record({
      random: anyRandom,
      options: anyOptions,
      slot: fc.constantFrom("solo", "daily", "duel"),
      skipTitleScreen: fc.boolean(),
    })
    .map((it) => setup({ ...it, seats: it.slot === "duel" && game.turns ? 2 : 1 }));
  const anyChoices = fc.array(fc.nat(200), { minLength: 25, maxLength: 40 });
  const forEachStep = (check) =>
    fc.assert(
      fc.property(anySetup, anyChoices, (dealt, choices) => {
        for (const step of playOut(game, dealt, choices)) check(step, dealt);
      }),
      RUNS,
    );

  test("the same seed and events give the same game, through JSON too", () => {
    fc.assert(
      fc.property(anySetup, anyChoices, (dealt, choices) => {
        expect(playOut(game, dealt, choices, viaJson)).toEqual(playOut(game, dealt, choices));
      }),
      RUNS,
    );
  });

  test("a junk action is refused in words", () => {
    forEachStep(({ state, result }) => {
      for (const action of result ? [] : JUNK)
        expect(t(game.play(state, input(action)).refuse)).not.toBe("");
    });
  });

  test.each([
    ["plain", UNICODE_ART],
    ["drawn", drawnArt(game)],
  ])(
    "every %s frame is within Discord's limits, and a live one has a button to recover by",
    (_, art) => {
      forEachStep(({ state, frames = [], result }, dealt) => {
        for (const cue of [undefined, ...frames.map((frame) => frame.cue)]) {
          const { all } = draw(game, dealt, state, cue, art);
          const buttons = all.filter((it) => it.custom_id);
          expect(all.length).toBeLessThanOrEqual(40);
          expect(all.map((it) => it.content ?? "").join("").length).toBeLessThanOrEqual(4000);
          expect(all.every((it) => it.type !== 1 || it.components.length <= 5)).toBe(true);
          expect(new Set(buttons.map((it) => it.custom_id)).size).toBe(buttons.length);
          expect(
            buttons.every(({ label = "", emoji }) => label.length <= 80 && (label || emoji)),
          ).toBe(true);
          expect(result !== undefined || buttons.some((it) => !it.disabled)).toBe(true);
        }
      });
    },
  );

  test.runIf(game.timer)(
    "recovering from a lost clock costs neither the game nor the score",
    () => {
      expect.hasAssertions();
      forEachStep(({ state, timeoutMs }) => {
        if (timeoutMs === undefined) return;
        const step = game.timer.recover(viaJson(state)) ?? { state };
        expect([step.result, game.progress(step.state)]).toEqual([undefined, game.progress(state)]);
      });
    },
  );

  test("a result agrees with the progress, and names a variant that has a table", () => {
    forEachStep(({ state, result = game.quit(state).result }) => {
      const { score, variant } = game.progress(state);
      expect(result).toMatchObject({ score, variant });
      expect(game.ranking.variants.map(({ id }) => id)).toContain(variant);
    });
  });
});
