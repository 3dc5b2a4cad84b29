import fc from "fast-check";
import { expect, test } from "vitest";
import { playSimonLevel } from "../../../bench/simulation/simon.ts";
import { simon } from "../../../src/games/simon/index.ts";
import { COLOURS, listDue } from "../../../src/games/simon/rules.ts";
import { Played } from "../../features/review/support.ts";
import { anyRandom, input, SEEDED, seeded, setup, t, viewContext } from "../../support/games.ts";

const TWISTS = [
  [],
  ["backwards"],
  ["newOnly"],
  ["moving"],
  ["fresh"],
  ["backwards", "newOnly"],
  ["backwards", "moving"],
  ["backwards", "fresh"],
  ["newOnly", "moving"],
];

/** Its rounds have 4, 6, 8 and 9 colours. */
const level = (...twists: string[]) => ({
  game: "simon",
  settings: { start: 4, step: 2, twists },
  stars: { one: 6, two: 8, three: 9 },
});

const pressAll = (from, colours, gap = 2000) =>
  colours.reduce(
    (step, colour, index) => simon.play(step.state, input(colour, { at: index * gap })),
    from,
  );

function afterRounds(rounds: number, changes) {
  let step = simon.deal(setup(changes));
  for (let round = 0; round < rounds; round++) step = pressAll(step, listDue(step.state));
  return step;
}

const lose = (step) => pressAll(step, [COLOURS.find((it) => it !== listDue(step.state)[0])]);
const cues = ({ frames }) => frames.slice(1).map(({ cue }) => cue);
const shown = (state, cue?) => JSON.stringify(simon.view(state, viewContext({ cue })));

test("perfect play earns three stars on every deal of every kind of level", () => {
  const length = fc.integer({ min: 1, max: 6 });
  const anyLevel = fc
    .record({ start: length, step: length, twists: fc.constantFrom(...TWISTS), more: fc.nat(12) })
    .map(({ more, ...settings }) => {
      const goal = settings.start + more;
      return { game: "simon", settings, stars: { two: goal, three: goal } };
    });
  const property = fc.property(anyLevel, anyRandom, (it, deal) => {
    const { result } = playSimonLevel(it, "perfect", { deal, luck: seeded(0) });
    expect(result).toMatchObject({ outcome: "won", variant: "level", stars: 3 });
  });
  fc.assert(property, { ...SEEDED, numRuns: 500 });
});

test("a stronger simulated player earns more stars", () => {
  const [weak, middling, strong] = ["weak", "middling", "strong"].map((strength) =>
    Array.from({ length: 200 }, (_, n) =>
      playSimonLevel(level("backwards"), strength, { deal: seeded(n), luck: seeded(-n) }),
    ).reduce((sum, { result }) => sum + result.stars, 0),
  );
  expect(weak).toBeLessThan(middling);
  expect(middling).toBeLessThan(strong);
});

test.each([
  [0, 0, "🟥", "next star needs 6 colours"],
  [1, 0, "🟩🟥", "next star needs 6 colours"],
  [2, 1, "🟩🟩🟥", "next star needs 8 colours"],
  [3, 2, "🟩🟩🟩🟥", "next star needs 9 colours"],
])("a miss after %i rounds earns %i stars", (rounds, stars, picture, words) => {
  const { result, state } = lose(afterRounds(rounds, { level: level() }));
  expect(result).toMatchObject({ outcome: "lost", score: [0, 4, 6, 8][rounds], stars, picture });
  expect(shown(state)).toContain(words);
  expect(shown(state)).toContain("⭐".repeat(stars) + "▫️".repeat(3 - stars));
});

test("a time-out keeps the stars that were reached, and giving up earns none", () => {
  const { state } = afterRounds(3, { level: level() });
  expect(simon.progress(state)).toMatchObject({ variant: "level", completed: { done: 3, of: 4 } });
  expect(simon.timer.expire(state).result.stars).toBe(2);
  expect(simon.quit(state).result).toMatchObject({ stars: 0, picture: "🟩🟩🟩" });
});

test("no level deals a colour or a pair of colours twice running", () => {
  const property = fc.property(anyRandom, (random) => {
    const { sequence } = afterRounds(3, { random, level: level() }).state;
    expect(sequence.map((it) => it[0]).join("")).not.toMatch(/(..?)\1/);
  });
  fc.assert(property, SEEDED);
});

test("backwards, the last colour is due first, and a dropped tap is still forgiven", () => {
  const step = simon.deal(setup({ level: level("backwards") }));
  const from = { state: { ...step.state, sequence: COLOURS } };
  expect(pressAll(from, ["green"]).state.end).toBe("wrong");
  const next = pressAll(from, ["blue", "red", "yellow", "red", "green"], 500);
  expect(next.state.sequence).toHaveLength(6);
  expect(lose(next).result.picture).toBe("🟨🟥");
});

test("only new colours are shown, in either style, until an interruption", () => {
  const step = afterRounds(1, { level: level("newOnly") });
  expect(cues(step)).toEqual([4, 5]);
  expect(cues(simon.timer.recover(step.state))).toEqual([0, 1, 2, 3, 4, 5]);
  const strip = afterRounds(1, { level: level("newOnly"), options: { style: "strip" } });
  expect(strip.frames[1]).toMatchObject({ cue: "strip", ms: 1000 });
  const [{ components }] = simon.view(strip.state, viewContext({ cue: "strip" }));
  expect(components[0].content.match(/Green|Red|Yellow|Blue/g)).toHaveLength(2);
});

test("moving pads all change places between rounds, and at no other time", () => {
  const order = (state) => shown(state).match(/(?<=move:)(green|red|yellow|blue)(?=")/g);
  const property = fc.property(anyRandom, fc.nat(2), (random, rounds) => {
    const step = afterRounds(rounds, { random, level: level("moving") });
    const before = order(step.state);
    expect(order(pressAll(step, step.state.sequence.slice(0, 1)).state)).toEqual(before);
    expect(order(simon.timer.recover(step.state).state)).toEqual(before);
    const after = order(pressAll(step, step.state.sequence).state);
    expect(after.toSorted()).toEqual(COLOURS.toSorted());
    expect(after.filter((colour, place) => colour === before[place])).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

test("a fresh tune does not begin with the last one", () => {
  const [first, second] = [0, 1].map((it) => afterRounds(it, { level: level("fresh") }).state);
  expect(second.sequence).toHaveLength(6);
  expect(second.sequence.slice(0, 4)).not.toEqual(first.sequence);
});

test("each rule has its own line, which stands above the board", () => {
  const rules = TWISTS.map((twists) => t(simon.levels.describeRule(level(...twists))));
  expect(new Set(rules).size).toBe(TWISTS.length);
  for (const [index, twists] of TWISTS.entries())
    expect(shown(simon.deal(setup({ level: level(...twists) })).state)).toContain(rules[index]);
});

test.each([
  [["fresh", "newOnly"], "no earlier colours"],
  [["moving", "moving"], "listed twice"],
  [["sideways"], "backwards"],
])("the twists %j are refused", (twists, words) => {
  expect(() => simon.deal(setup({ level: level(...twists) }))).toThrow(words);
});

test("the coach follows a level backwards, and measures no skill by it", async () => {
  const played = new Played(simon, { level: level("backwards") }, (state) => ({
    ...state,
    sequence: COLOURS,
  }));
  expect(await played.play("blue").play("green", {}, 2000).review()).toMatchObject({
    comments: ["The sequence broke at colour 2 of 4. Yellow was due, and you pressed Green."],
    summary: { skill: undefined },
  });
});

test("the picture of a long game fits a line", () => {
  const step = afterRounds(14, {});
  expect(lose(step).result.picture).toBe("🟩×14 🟥");
  expect(lose({ state: { ...step.state, forgivenInRound: 13 } }).result.picture).toBe(
    "🟩×12 🟨🟩🟥",
  );
});
