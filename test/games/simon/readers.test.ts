import { expect, test } from "vitest";
import { findDue, simon as reader } from "../../../bench/soak/record/simon.ts";
import { chooserFor } from "../../../playground/simulated/moves.ts";
import { dice } from "../../../src/games/random.ts";
import { simon } from "../../../src/games/simon/index.ts";
import { listDue } from "../../../src/games/simon/rules.ts";
import { input, seeded, setup, viewContext } from "../../support/games.ts";

// The soak and the playground's players know Simon only from its frames.

function toFrame(state, cue?) {
  const [{ components }] = simon.view(state, viewContext({ cue }));
  const buttons = components
    .flatMap((row) => row.components ?? [])
    .map(({ custom_id, label, emoji }) => ({ customId: custom_id, label, emoji: emoji?.name }));
  return { text: components[0].content, buttons, components };
}

const toFrames = ({ state, frames = [] }) => [
  ...frames.map(({ cue }) => toFrame(state, cue)),
  toFrame(state),
];

const CASES = ["lights", "strip", "throttled"].flatMap((style) =>
  [[], ["backwards", "newOnly"], ["moving"], ["fresh"]].map((twists) => ({ style, twists })),
);

test.each(CASES)("both follow a level to its end: $style, $twists", ({ style, twists }) => {
  const stars = { one: 3, two: 5, three: 7 };
  const level = { game: "simon", settings: { start: 3, step: 2, twists }, stars };
  let step = simon.deal(setup({ level, options: { style } }));
  if (style === "throttled") step = simon.animation.onThrottled(step.state);
  const choose = chooserFor("simon", { ...dice(seeded(1)), between: (_, highest) => highest });
  const frames = [];
  let sight = reader.read(toFrames(step)[0]);
  let moves = [];
  for (;;) {
    for (const frame of toFrames(step)) {
      frames.push(frame);
      sight = reader.follow(sight, moves, reader.read(frame), []);
      moves = [];
    }
    expect(sight.score).toBe(simon.progress(step.state).score);
    if (step.result) break;
    if (sight.phase === "turn")
      expect(findDue(sight)).toBe(listDue(step.state)[step.state.position]);
    const action = choose({ ...frames.at(-1), frames }).replace("move:", "");
    moves = [{ action }];
    step = simon.play(step.state, input(action));
  }
  expect(step.result.stars).toBe(3);
});
