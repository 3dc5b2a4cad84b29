import fc from "fast-check";
import { expect, test } from "vitest";
import {
  extend,
  type GameEvent,
  listEvents,
  type Recording,
} from "../../../src/engine/recording.ts";
import { Reviews, replay } from "../../../src/features/review/reviews.ts";
import { concentration } from "../../../src/games/concentration/index.ts";
import type { Game } from "../../../src/games/game.ts";
import { match3 } from "../../../src/games/match3/index.ts";
import { memory } from "../../../src/games/memory/index.ts";
import { simon } from "../../../src/games/simon/index.ts";
import { anyRandom, SEEDED, viewContext } from "../../support/games.ts";
import { Played } from "./support.ts";

const anyText = fc.string({ unit: fc.constantFrom(...'a1 ,@%"\\\n:李', "🙂") });

test("any events are read back as they were written", () => {
  const timing = { at: fc.nat(), elapsed: fc.nat() };
  const anyEvent = fc.oneof(
    fc.record({
      type: fc.constant("move"),
      action: anyText,
      text: fc.option(anyText, { nil: undefined }),
      seat: fc.nat(3),
      ...timing,
    }),
    fc.record({
      type: fc.constantFrom("expire", "recover", "throttled", "quit", "suspend"),
      ...timing,
    }),
  );
  const property = fc.property(fc.array(anyEvent, { minLength: 1 }), (events) => {
    let recording: Recording | undefined;
    for (const event of events as GameEvent[])
      recording = extend(recording, { event, from: 0, rules: 1 });
    expect(listEvents(recording).map(({ ms: _, ...event }) => event)).toEqual(events);
  });
  fc.assert(property, SEEDED);
});

/** The actions of the buttons on show. */
function actionsOf({ game, state }: Played<unknown>): string[] {
  const json = JSON.stringify(game.view(state, viewContext()));
  return [...json.matchAll(/"move:([^"]+)"/g)]
    .map(([, action]) => action)
    .filter((it) => it !== "quit");
}

test.each<[string, Game, Record<string, string>]>([
  ["Simon", simon, {}],
  ["Memory", memory, { mode: "full" }],
  ["Concentration", concentration, {}],
  ["timed Gemfall", match3, {}],
  ["Puzzle", match3, { mode: "puzzle" }],
])("any game of %s replays to the very same state", (_name, game, options) => {
  const presses = fc.array(fc.tuple(fc.nat(), fc.nat(3000)), { minLength: 30, maxLength: 80 });
  const property = fc.property(anyRandom, fc.boolean(), presses, (random, isFair, picks) => {
    const played = new Played(game, { random, options, isFair });
    for (const [pick, elapsed] of picks) {
      if (played.isOver) break;
      const actions = actionsOf(played);
      if (pick % 23 === 0) played.take(played.rules.timer?.recover(played.state));
      else played.play(actions[pick % actions.length], { elapsed }, elapsed);
    }
    if (!played.isOver) played.take(played.rules.quit(played.state));
    expect([...replay(game, played.recording, 0)].at(-1)?.after).toEqual(played.state);
  });
  fc.assert(property, { ...SEEDED, numRuns: 15 });
});

test("a game is not reviewed under other rules, or if it gives another score", async () => {
  const { row } = new Played(memory).play(1).play(2);
  expect(await new Reviews().find(memory, row)).toMatchObject({ moves: [{ ms: 500 }] });
  expect(await new Reviews().find({ ...memory, rulesVersion: 2 }, row)).toBeUndefined();
  expect(await new Reviews().find(memory, { ...row, score: 2 })).toBeUndefined();
});

test("an endless game is recorded afresh, and does not grow for ever", () => {
  const event = { type: "recover", at: 5, elapsed: 0 } as const;
  const long = { rules: 1, start: "first", events: "1,1,0 ".repeat(50_000), at: 0 };
  expect(extend(long, { event, from: "now", rules: 1 })).toEqual({
    rules: 1,
    start: "now",
    events: "@recover,0,0 ",
    at: 5,
  });
});
