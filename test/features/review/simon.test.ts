import { expect, test } from "vitest";
import { simon } from "../../../src/games/simon/index.ts";
import type { Colour, Simon } from "../../../src/games/simon/rules.ts";
import { Played } from "./support.ts";

/** Plays a round at each of these paces, in milliseconds a press. */
function afterRounds(...paces: number[]) {
  const played = new Played(simon);
  for (const pace of paces)
    for (const colour of played.state.sequence) played.play(colour, {}, pace);
  return played;
}

const withSequence = (...sequence: Colour[]) =>
  new Played(simon, {}, (state): Simon => ({ ...state, sequence }));

test("the coach says where the sequence broke, and what was due", async () => {
  const played = withSequence("red", "green", "blue", "red").play("red").play("blue", {}, 2000);
  expect(await played.review()).toMatchObject({
    comments: [
      "The sequence broke at colour 2 of 4. Green was due, and you pressed Blue. That colour came one step later.",
    ],
    moves: [{ isMistake: true, scene: { reached: 1, gaps: [2000] } }],
    summary: { skill: 3 },
  });
});

test("it measures the pace between presses, so the time of the show does not count", async () => {
  const played = afterRounds(9000, 400, 400, 800, 800);
  const { lines, comments } = await played.take(played.rules.timer?.expire(played.state)).review();
  expect(lines[1]).toBe(
    "**Pace:** 0.40 s a press in the early rounds, and 0.80 s in the later ones. It slowed as the sequence grew.",
  );
  expect(comments.at(-1)).toMatch(/^Time ran out at colour 1 of 6\./);
});

test("it notes a forgiven tap and a hesitation", async () => {
  const skipping = withSequence("red", "green", "blue")
    .play("red")
    .play("blue")
    .play("green")
    .play("blue");
  expect((await skipping.review()).comments[0]).toContain("Colour 2, Green, was skipped");
  const slow = withSequence("red", "red", "red", "red")
    .play("red")
    .play("red")
    .play("red", {}, 4000)
    .play("red");
  expect((await slow.review()).comments).toEqual([
    "Every colour was right, after a pause of 4.0 s before colour 3.",
  ]);
});

test("a round that began again after a restart is timed from there", async () => {
  const played = withSequence("red", "green", "blue").play("red").play("green", {}, 900);
  played.take(played.rules.timer?.recover(played.state)).play("red").play("green").play("blue");
  expect((await played.review()).moves).toMatchObject([{ scene: { gaps: [500, 500] } }]);
});

test("a game that release 0.2.0 throttled into the strip, with no Ready, is reviewed", async () => {
  const played = withSequence("red", "green");
  const start = played.state;
  const { sequence } = played.play("red").play("green").state;
  const wrong = sequence[2] === "blue" ? "yellow" : "blue";
  const presses = ["red", "green", "red", "green", wrong].map((it) => `${it},2000,900 `);
  const events = `@throttled,1000,0 ${presses.join("")}`;
  played.recording = { rules: 1, start, events, at: played.at };
  expect(await played.review()).toMatchObject({
    comments: ["Both colours were right.", expect.stringContaining("broke at colour 3 of 3")],
    summary: { skill: 2 },
  });
});
