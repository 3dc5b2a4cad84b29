import fc from "fast-check";
import { expect, test } from "vitest";
import { playback } from "../../../src/games/simon/frames.ts";
import { simon } from "../../../src/games/simon/index.ts";
import { COLOURS, LAST_ROUND, type Simon } from "../../../src/games/simon/rules.ts";
import { anyRandom, input, SEEDED, seeded, setup, viewContext } from "../../support/games.ts";

const anySequence = fc.array(fc.constantFrom(...COLOURS), { minLength: 1, maxLength: 30 });
const withSequence = (sequence): Simon => ({ ...simon.deal(setup()).state, sequence });

/** Presses two seconds apart by default, which is too slow to look like a missed tap. */
function pressAll(state: Simon, colours: readonly string[], gap = 2000) {
  let step = { state } as ReturnType<typeof simon.deal>;
  for (const [index, colour] of colours.entries()) {
    step = simon.play(step.state, input(colour, { at: index * gap })) as typeof step;
  }
  return step;
}

test("a right turn adds one colour to the same sequence, through JSON as well", () => {
  const property = fc.property(anyRandom, (random) => {
    let { state } = simon.deal(setup({ random }));
    for (let round = 1; round <= 10; round++) {
      expect(state.sequence).toHaveLength(round);
      const next = pressAll(state, state.sequence);
      expect(next.state.sequence.slice(0, -1)).toEqual(state.sequence);
      expect(pressAll(JSON.parse(JSON.stringify(state)), state.sequence)).toEqual(next);
      state = next.state;
    }
  });
  fc.assert(property, SEEDED);
});

test("any wrong press scores the rounds completed before it", () => {
  const property = fc.property(anySequence, fc.nat(), fc.nat(2), (sequence, where, which) => {
    const position = where % sequence.length;
    const wrong = COLOURS.filter((colour) => colour !== sequence[position])[which];
    const step = pressAll(withSequence(sequence), [...sequence.slice(0, position), wrong]);
    expect(step.result).toMatchObject({ outcome: "lost", score: sequence.length - 1 });
    expect(step.timeoutMs).toBeUndefined();
  });
  fc.assert(property, SEEDED);
});

test("playback lights each colour for 500 ms, and goes dark only between two the same", () => {
  const property = fc.property(anySequence, (sequence) => {
    const [watch, ...frames] = playback(withSequence(sequence));
    expect(watch.cue).toBe("watch");
    expect(new Set(frames.map(({ ms }) => ms))).toEqual(new Set([500]));
    const seen = frames.map(({ cue }) => (cue === "dark" ? "dark" : sequence[cue as number]));
    expect(seen.filter((it) => it !== "dark")).toEqual(sequence);
    for (const [index, it] of seen.entries()) {
      expect(it).not.toBe(seen[index + 1]);
      if (it === "dark") expect(seen[index - 1]).toBe(seen[index + 1]);
    }
  });
  fc.assert(property, SEEDED);
});

test("the board at rest is the same whatever the sequence", () => {
  const property = fc.property(anySequence, (sequence) => {
    const rest = (colours) => simon.view(withSequence(colours), viewContext());
    expect(rest(sequence)).toEqual(rest(sequence.map(() => "red")));
  });
  fc.assert(property, SEEDED);
});

test("the four colours are drawn about equally often", () => {
  const drawn = Array.from(
    { length: 4000 },
    (_, seed) => simon.deal(setup({ random: seeded(seed) })).state.sequence[0],
  );
  for (const colour of COLOURS) {
    expect(Math.abs(drawn.filter((it) => it === colour).length - 1000)).toBeLessThan(100);
  }
});

test.each([
  ["a quick skip of one is forgiven", ["red", "blue"], 1000, undefined],
  ["a slow skip is not", ["red", "blue"], 1001, "wrong"],
  ["nor a skip of two", ["red", "yellow"], 500, "wrong"],
  ["nor a skip of the first colour", ["green"], 500, "wrong"],
  ["nor a second skip", ["red", "blue", "green", "yellow"], 500, "wrong"],
])("%s", (_, presses, gap, end) => {
  expect(pressAll(withSequence(["red", "green", "blue", "yellow"]), presses, gap).state.end).toBe(
    end,
  );
});

test("the last round wins the game", () => {
  const sequence = new Array(LAST_ROUND).fill("red");
  expect(pressAll(withSequence(sequence), sequence).result).toMatchObject({
    outcome: "won",
    score: LAST_ROUND,
  });
});
