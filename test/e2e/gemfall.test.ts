import { once } from "node:events";
import { expect, test } from "vitest";
import type { State } from "../../src/games/match3/state.ts";
import { GEMFALL, scoreGems, typeIn } from "./plays.ts";
import { startWorld } from "./world.ts";

const labels = (board) => board.buttons.map(({ label }) => label);

test("the menu, a move by clicks alone, the timer's ending and Top 10", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = (await ann.command("match3", { kinds: 7 })).message;
  expect(labels(board)).toEqual(["Start", "Load", "Top 10"]);
  await ann.click(board, "Start");
  const startedAt = world.clock.now();
  expect(board.text).toMatch(/Score: 0[\s\S]*Time left: 3:00.*<t:\d+:R>/);

  await world.pass(18_900);
  await ann.click(board, "Hint");
  expect(board.text).toMatch(/Time left: 2:41[\s\S]*Hint: [A-J]\d+ [A-J]\d+/);
  for (const cell of (await world.stateOf<State>(board)).hint?.swap ?? []) {
    await ann.click(
      board,
      board.buttons.find(({ customId }) => customId.endsWith(`:gem${cell}`))?.customId ?? "",
    );
  }
  const { score } = await world.stateOf<State>(board);
  expect(score).toBeGreaterThanOrEqual(30);

  await world.passUntil(board, "Time's up");
  // The last second is the grace for a click on its way.
  expect(board.frame.at - startedAt).toBe(181_000);
  expect(board.text).toMatch(new RegExp(`Score: ${score}[^]*Your best: .* points · rank 1`));
  expect(labels(board)).toEqual(["Start", "Top 10"]);
  const top = (await ann.click(board, "Top 10")).message.text;
  expect(top).toMatch(/7 kinds[\s\S]*Ann/);
  expect(top).toBe((await ann.command("leaderboard", { game: "match3" })).message.text);
  await ann.click(board, "Start");
  expect(await world.stateOf(board)).toMatchObject({ kinds: 7, score: 0 });
});

test("by typing alone: a move, a refusal, P, start, S and ESC", async () => {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  const type = (typed: string) => typeIn(world.ann, board, "Type move", typed);
  const score = await scoreGems(world, world.ann, board);

  const before = await world.stateOf(board);
  expect((await type("A1 B2")).message).toMatchObject({
    private: true,
    text: expect.stringContaining("diagonal"),
  });
  expect(await world.stateOf(board)).toEqual(before);
  expect((await type("P")).frame?.text).toContain("Paused");
  expect((await type("start")).frame?.text).toContain("Last move");
  expect((await type("s")).frame?.text).toContain("Saved");
  expect((await type("ESC")).frame?.text).toContain(`Score: ${score}`);
  expect(await world.results()).toMatchObject([{ score, sort: -score }]);
});

test("Pause stops the clock and hides the board", async () => {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  await world.pass(59_900);
  await world.ann.click(board, "Pause");
  expect(labels(board)).toEqual(
    expect.arrayContaining(["Resume", "Start", "Save", "Load", "Exit"]),
  );
  expect(JSON.stringify(board.frame.components)).not.toMatch(/\p{Emoji_Presentation}/u);
  await world.pass(600_000);
  expect((await world.ann.click(board, "Resume")).frame?.text).toContain("Time left: 2:00");
});

test("after a crash the clock is charged up to the last action, and the first click shows a pause", async () => {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  await world.pass(29_900);
  await world.ann.click(board, "⬅️");
  const { window } = await world.stateOf<State>(board);
  await world.pass(100_000);
  await world.restart(600_000);
  expect((await world.ann.click(board, "➡️")).frame?.text).toMatch(/Paused[\s\S]*Time left: 2:30/);
  expect(await world.stateOf(board)).toMatchObject({ window });
});

test("a move typed after the time is up gets an answer and changes no score", async () => {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  const { modal } = await world.ann.click(board, "Type move");
  await world.passUntil(board, "Time's up");
  expect((await world.ann.submit(modal, "D4 D5")).message.text).toContain("over");
  expect(await world.results()).toMatchObject([{ score: 0 }]);
});

test.each([
  [0, "Time's up"],
  [20_000, "Paused"],
])("after a gateway outage of %i ms in mid-game, it comes to: %s", async (outage, expected) => {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  await world.pass(10_000);
  const noticed = once(world.bot.client, "shardReconnecting").then(() => world.clock.jump(outage));
  world.discord.dropGateway();
  await noticed;
  await world.discord.ready();
  await world.ben.command("help");
  await world.pass(600_000);
  if (outage > 0) await world.ann.click(board, "⬅️");
  expect(board.text).toContain(expected);
});
