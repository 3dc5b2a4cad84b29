import { once } from "node:events";
import { expect, test } from "vitest";
import { bestVisibleMove } from "../../src/games/match3/cascade.ts";
import { PUZZLE_GRID, unpack } from "../../src/games/match3/grid.ts";
import type { State } from "../../src/games/match3/timed/rules.ts";
import { GEMFALL, isCallback, isEdit, scoreGems, tileId, typeIn } from "./plays.ts";
import { startWorld } from "./world.ts";

const labels = (board) => board.buttons.map(({ label }) => label);

test("the menu, a move by clicks alone, the timer's ending and Top 10", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = (await ann.command("match3", { kinds: 7 })).message;
  expect(labels(board)).toEqual(["Start", "Puzzle", "Clear", "Load", "Top 10"]);
  await ann.click(board, "Start");
  const startedAt = world.clock.now();
  expect(board.text).toMatch(/Score: 0.*3:00/);

  await world.pass(18_900);
  await ann.click(board, "Hint");
  expect(board.text).toMatch(/2:41[\s\S]*Hint: [A-J]\d+ [A-J]\d+/);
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
  expect(board.text).toMatch(
    new RegExp(`Score: ${score.toLocaleString("en")}[^]*Your best: .* points · rank 1`),
  );
  expect(labels(board)).toEqual(["Play again", "Review", "Top 10"]);
  const top = (await ann.click(board, "Top 10")).message.text;
  expect(top).toMatch(/7 kinds[\s\S]*Ann/);
  expect(top).toBe((await ann.command("leaderboard", { game: "match3" })).message.text);
  await ann.click(board, "Play again");
  expect(await world.stateOf(board)).toMatchObject({ kinds: 7, score: 0 });
});

test("by typing alone: a move, a refusal, P, start, S and ESC", async () => {
  const world = await startWorld();
  const board = await GEMFALL.begin(world, world.ann);
  const type = (typed: string) => typeIn(world.ann, board, "Type", typed);
  const score = await scoreGems(world, world.ann, board);

  const before = await world.stateOf(board);
  // The refusal is on the board, since a message of its own would scroll the board away.
  expect((await type("A1 B2")).message).toBe(board);
  expect(board.text).toContain("diagonal");
  expect(await world.stateOf(board)).toEqual({
    ...before,
    mistyped: "A1 B2",
    timeLeft: before.timeLeft - 200,
  });
  expect((await type("P")).frame?.text).toContain("Paused");
  expect((await type("start")).frame?.text).toMatch(/\+\d+/);
  expect((await type("s")).frame?.text).toContain("Saved");
  expect((await type("ESC")).frame?.text).toContain(`Score: ${score.toLocaleString("en")}`);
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
  expect((await world.ann.click(board, "Resume")).frame?.text).toContain("2:00");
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
  const { modal } = await world.ann.click(board, "Type");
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

async function bestTaps(world, player, board) {
  const { swap } = bestVisibleMove(PUZZLE_GRID, unpack((await world.stateOf(board)).board));
  for (const cell of swap) await player.click(board, tileId(board, `gem${cell}`));
}

async function solve(world, player, board) {
  for (let move = 0; move < 15; move++) {
    await bestTaps(world, player, board);
    await world.pass(600);
  }
}

test("Puzzle: two taps and one extra frame a move, no clock, stars, its own table and statistics", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = (await ann.click((await ann.command("match3")).message, "Puzzle")).message;
  const { par } = await world.stateOf(board);
  await world.restart(3_600_000);
  world.discord.clearLogs();
  await solve(world, ann, board);
  expect(world.discord.requests.filter(isCallback)).toHaveLength(30);
  expect(world.discord.requests.filter(isEdit)).toHaveLength(15);
  expect(board.text).toMatch(/Three stars[\s\S]*matched par/);
  expect(await world.results()).toMatchObject([{ variant: "puzzle", score: par, sort: -par }]);
  expect((await ann.command("leaderboard")).message.text).toMatch(/Gemfall · Puzzle[\s\S]*Ann/);
  expect((await ann.command("stats")).message.text).toContain("Puzzle");
});

test("a Puzzle left for a day becomes a save, and is practice if loaded again after a move", async () => {
  const world = await startWorld();
  const { ann } = world;
  await bestTaps(world, ann, (await ann.command("match3", { mode: "puzzle" })).message);
  await world.pass(25 * 3_600_000);
  const load = async () => {
    const list = (await ann.click((await ann.command("match3")).message, "Load")).message;
    const { message } = await ann.click(list, list.buttons[0].customId);
    await ann.click(message, "Resume");
    return message;
  };
  const board = await load();
  expect(board.text).toMatch(/Gemfall Puzzle[\s\S]*14 moves left/);
  await bestTaps(world, ann, board);
  await world.pass(600);
  await ann.click(board, "Exit");
  await ann.click(board, "Exit");
  expect((await load()).text).toMatch(/Practice Puzzle[\s\S]*14 moves left/);
});

test("a Puzzle duel gives both players the same gems", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const duel = (await ann.command("match3", { mode: "puzzle", opponent: ben })).message;
  await ben.click(duel, "Accept");
  const anns = (await ann.click(duel, "Ready")).message;
  const bens = (await ben.click(duel, "Ready")).message;
  await solve(world, ann, anns);
  await solve(world, ben, bens);
  await world.passUntil(duel, /Puzzle[\s\S]*draw/);
});
