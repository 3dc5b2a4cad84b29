import { expect, test } from "vitest";
import type { Simon } from "../../src/games/simon/rules.ts";
import { sleep } from "../../src/lib/clock.ts";
import { isEdit, pad, repeatRounds, SIMON, wrongPad } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

const labels = (board) => board.buttons.map(({ label }) => label);
const headline = (frame) => /^## (.*)$/m.exec(frame.text)?.[1] ?? "";

async function started(world: World, options = {}) {
  const board = (await world.ann.command("simon", options)).message;
  await world.ann.click(board, "Start New Game");
  return board;
}

/** Real games are dealt at random, so a test that needs certain colours stores them. */
async function setSequence(world: World, sequence: string[]) {
  const [session] = await world.sessions();
  const data = JSON.stringify({ ...session, state: { ...(session.state as Simon), sequence } });
  await world.db.updateTable("sessions").set({ data }).execute();
}

test("six rounds, a wrong press, Play again and Quit", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = (await ann.command("simon")).message;
  expect(labels(board)).toEqual(["Green", "Red", "Start New Game", "Yellow", "Blue"]);
  await ann.click(board, "Start New Game");
  await repeatRounds(world, ann, board, 6);

  const { sequence } = await world.stateOf<Simon>(board);
  await ann.click(board, pad(sequence[0]));
  expect(board.text).toContain("✅ 1 of 7");
  await ann.click(board, await wrongPad(world, board));
  expect(board.text).toContain("Sorry, wrong colour. You made it to round 6 of the game.");
  expect(board.text).toMatch(new RegExp(`colour due was .* ${pad(sequence[1])}`));
  expect(labels(board)).toEqual(["Play again", "More games", "Quit", "Review", "Top 10"]);
  expect((await ann.command("leaderboard")).message.text).toContain("Ann · 6 rounds");

  expect((await ann.click(board, "Play again")).frame?.text).toContain("Watch…");
  await world.passUntil(board, "Your turn");
  await ann.click(board, await wrongPad(world, board));
  await ann.click(board, "Quit");
  expect(board.text).toContain("You made it to round 0 of the game.");
  expect(labels(board)).toEqual(["More games", "Review", "Top 10"]);
  expect(await world.sessions()).toEqual([]);
  expect((await ann.click(board, "More games")).message.text).toContain("Pick a game");
});

test("each light lasts 0.5 s, a repeat has a dark frame, and every frame keeps a button", async () => {
  const world = await startWorld();
  const board = await started(world);
  await world.passUntil(board, "Your turn");
  await setSequence(world, ["red", "red", "green"]);
  await repeatRounds(world, world.ann, board, 1);

  const frames = board.frames.slice(
    board.frames.findLastIndex((it) => it.text.includes("Watch…")) + 1,
  );
  expect(frames.slice(0, 4).map(headline)).toEqual([
    "🔺 Red · 1 of 4",
    "…",
    "🔺 Red · 2 of 4",
    "🟢 Green · 3 of 4",
  ]);
  expect(new Set(frames.slice(1).map(({ at }, index) => at - frames[index].at))).toEqual(
    new Set([500]),
  );
  expect(frames[0].button("Red")?.emoji).not.toBe(frames[1].button("Red")?.emoji);
  for (const frame of board.frames)
    expect(frame.buttons.some(({ disabled }) => !disabled)).toBe(true);
});

test("forty lights in a row stay within Discord's buckets", async () => {
  const world = await startWorld();
  const board = await started(world);
  await world.passUntil(board, "Your turn");
  await setSequence(
    world,
    Array.from({ length: 39 }, (_, n) => (n % 3 ? "red" : "blue")),
  );
  await repeatRounds(world, world.ann, board, 1);
  expect(await world.stateOf(board)).toMatchObject({ style: "lights", sequence: { length: 40 } });
});

test("a press during playback is answered and ignored, even if it arrives afterwards", async () => {
  const world = await startWorld();
  const board = await started(world);
  const wrong = await wrongPad(world, board);
  expect((await world.ann.click(board, wrong)).kind).toBe("acknowledged");
  await world.passUntil(board, "1 of 1");
  const slow = world.ann.holdClick(board, wrong);
  await world.passUntil(board, "Your turn");
  expect((await slow.deliver()).answered).toBe(true);
  expect(board.text).toContain("Your turn");
});

test("Red, Red on one frame is two presses, and one event repeated is one", async () => {
  const world = await startWorld();
  const board = await started(world);
  await world.passUntil(board, "Your turn");
  await setSequence(world, ["red", "red", "red", "blue"]);
  const [first, second] = [1, 2].map(() => world.ann.holdClick(board, "Red"));
  await Promise.all([first.deliver(), first.deliver(), second.deliver()]);
  await world.settle();
  expect(await world.stateOf(board)).toMatchObject({ position: 2 });
});

test("one dropped tap is forgiven", async () => {
  const world = await startWorld();
  const board = await started(world);
  await world.passUntil(board, "Your turn");
  await setSequence(world, ["red", "green", "blue"]);
  await world.pass(100);
  world.thinkMs = 0;
  const taps = await Promise.all([world.ann.click(board, "Red"), world.ann.click(board, "Green")]);
  expect(taps.map(({ kind }) => kind)).toEqual(["updated", "dropped"]);
  expect((await world.ann.click(board, "Blue")).frame?.text).toContain("A tap was missed");
  await world.ann.click(board, "Green");
  expect((await world.ann.click(board, "Blue")).frame?.text).toContain("Now round 4");
});

test("five seconds without a press end the game, exactly once", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann);
  await world.pass(4800);
  await world.ann.click(board, await SIMON.move(world, board));
  await world.pass(5000);
  expect(board.text).toContain("Your turn");
  await world.pass(1000);
  expect(board.text).toContain(
    "## ⏰ Time ran out\nSorry, wrong colour. You made it to round 2 of the game.",
  );
  await world.restart();
  await world.pass(120_000);
  expect(board.frames.filter(({ text }) => text.includes("Time ran out"))).toHaveLength(1);
  expect(await world.results()).toHaveLength(1);
});

test.each([
  [4900, "usual", "Your turn"],
  [5100, "usual", "Time ran out"],
  [4900, "worst", "Your turn"],
  [5100, "worst", "Time ran out"],
] as const)(
  "a press made after %i ms that arrives in the %s Discord's grace gives: %s",
  async (madeAfter, profile, expected) => {
    const world = await startWorld({ discord: { profile } });
    const board = await SIMON.begin(world, world.ann);
    await world.pass(madeAfter);
    const press = world.ann.holdClick(board, await SIMON.move(world, board));
    await world.pass(700);
    expect((await press.deliver()).frame?.text).toContain(expected);
  },
);

test("the five seconds run from when Discord accepts the tick", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann);
  const held = new Promise<void>((resolve) => {
    world.discord.faults.rest = () => {
      world.discord.faults.rest = undefined;
      resolve();
      return { kind: "hold", until: sleep(world.clock, 2500) };
    };
  });
  const press = world.ann.forceClick(board, await SIMON.move(world, board));
  await held;
  world.clock.jump(2500);
  await press;
  await world.pass(4800);
  expect((await world.ann.click(board, await SIMON.move(world, board))).frame?.text).toContain(
    "2 of 3",
  );
});

test("a 429 on the way to Your turn costs no time", async () => {
  const world = await startWorld();
  const board = await started(world);
  await world.passUntil(board, "1 of 1");
  world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 8000 }, isEdit);
  await world.passUntil(board, "Your turn");
  await world.pass(4800);
  expect((await world.ann.click(board, await SIMON.move(world, board))).frame?.text).toContain(
    "round 2",
  );
});

async function throttledInRoundOne(world: World, options = {}) {
  const board = await started(world, options);
  world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 1500 }, isEdit);
  await world.passUntil(board, "Discord is slow");
  return board;
}

async function readyAndRepeat(world: World, board) {
  const written = board.text.match(/Green|Red|Yellow|Blue/g);
  expect((await world.ann.click(board, "Ready")).frame?.text).not.toMatch(/Green|Red|Yellow|Blue/);
  for (const colour of written) await world.ann.click(board, colour);
}

test.each(["lights", "strip"])(
  "once throttled, %s need no edit at all, and the game ranks as strip",
  async (style) => {
    const world = await startWorld();
    const board = await throttledInRoundOne(world, { style });
    const edits = [];
    world.discord.faults.rest = (request) => void (isEdit(request) && edits.push(request));
    for (let round = 1; round <= 4; round++) {
      const enabled = board.buttons.filter(({ disabled }) => !disabled);
      expect(enabled.map(({ label }) => label)).toEqual(["Ready"]);
      await readyAndRepeat(world, board);
    }
    await world.ann.click(board, "Ready");
    await world.ann.click(board, await wrongPad(world, board));
    expect(edits).toEqual([]);
    expect(await world.results()).toMatchObject([{ variant: "strip", score: 4 }]);
    expect((await world.ann.click(board, "Review")).message.text).toContain("4 colours");
  },
);

test.each([
  ["a light", "Watch…", "Ready"],
  ["Your turn", "1 of 1", undefined],
])("when %s and every later edit is throttled, one press goes on", async (_, last, button) => {
  const world = await startWorld();
  const board = await started(world);
  await world.passUntil(board, last);
  world.discord.faults.rest = (request) =>
    isEdit(request) ? { kind: "rate-limit", retryAfterMs: 39_000 } : undefined;
  await world.pass(1000);
  await world.ann.click(board, await wrongPad(world, board));
  if (button) await world.ann.click(board, button);
  expect(board.text).toContain("Your turn");
  await world.ann.click(board, await SIMON.move(world, board));
  expect(board.text).toContain("ound 2");
});

test("Ready is due within half a second a colour and five more", async () => {
  const world = await startWorld();
  const board = await throttledInRoundOne(world);
  for (const _round of [1, 2, 3]) await readyAndRepeat(world, board);
  const shownAt = board.frame.at;
  await world.passUntil(board, "Time ran out");
  const grace = 1000;
  expect(board.frame.at - shownAt).toBe(4 * 500 + 5000 + grace);
});

test("a second tap on Ready costs nothing, and a restart writes the tune out again", async () => {
  const world = await startWorld();
  const board = await throttledInRoundOne(world);
  await readyAndRepeat(world, board);
  const taps = [1, 2].map(() => world.ann.holdClick(board, "Ready"));
  for (const tap of taps) await tap.deliver();
  expect(board.text).toContain("0 of 2");
  await world.restart();
  await world.ann.click(board, "Red");
  expect(board.text).toContain("here is the sequence again");
  await readyAndRepeat(world, board);
  expect(headline(board)).toBe("Round 3");
});

test("style:strip shows the whole sequence at once for 0.5 s a colour, then hides it", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann, { style: "strip" });
  const { sequence } = await world.stateOf<Simon>(board);
  const [strip, rest] = board.frames.slice(-2);
  expect(strip.text).toMatch(new RegExp(sequence.map(pad).join(", .*")));
  expect(rest.at - strip.at).toBe(1500);
  expect(rest.text).not.toMatch(/Red|Green|Yellow|Blue/);
});

test("Continue replays nothing and moves no deadline", async () => {
  const world = await startWorld();
  const old = await SIMON.begin(world, world.ann);
  const deadline = old.frame.at + 6000;
  await world.pass(3000);
  const board = (await world.ann.command("simon")).message;
  expect((await world.ann.click(board, "Continue")).frame?.text).toContain("Your turn");
  await world.passUntil(board, "Time ran out");
  expect(board.frame.at).toBe(deadline);
  expect(old.buttons).toEqual([]);
});

test("after a restart in mid-playback, the first click is no move and the sequence plays again", async () => {
  const world = await startWorld();
  const board = await started(world);
  await repeatRounds(world, world.ann, board, 1);
  const { sequence } = await world.stateOf<Simon>(board);
  for (const colour of sequence) await world.ann.click(board, pad(colour));
  await world.passUntil(board, "2 of 3");
  await world.restart(3_600_000);

  const first = await world.ann.click(board, await wrongPad(world, board));
  expect(first.frame?.text).toContain("here is the sequence again");
  await repeatRounds(world, world.ann, board, 1);
  expect(board.text).toContain("0 of 4");
});

test("a deadline that passes while the gateway is down costs no one the game", async () => {
  const world = await startWorld();
  const board = await SIMON.begin(world, world.ann);
  await world.pass(100);
  const identified = new Promise((resolve) => world.discord.events.once("connection", resolve));
  world.discord.dropGateway();
  await identified;
  await world.discord.ready();
  await world.ben.command("help");
  await world.pass(10_000);
  expect((await world.ann.click(board, "Red")).frame?.text).toContain("here is the sequence again");
});
