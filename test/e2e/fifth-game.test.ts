import { expect, test } from "vitest";
import { GAME_COMMANDS } from "../../commands/index.ts";
import { type Higher, higherCommand } from "../../examples/higher.ts";
import type { Message, Player } from "../../playground/discord/index.ts";
import { openDailyTable } from "./rankings.ts";
import { startWorld, type World } from "./world.ts";

const startWithFive = () => startWorld({ gameCommands: [...GAME_COMMANDS, higherCommand] });

async function guess(world: World, player: Player, board: Message, ...rightly: boolean[]) {
  for (const correct of rightly) {
    const { cards, right } = await world.stateOf<Higher>(board);
    await player.click(board, cards[right + 1] > cards[right] === correct ? "Higher" : "Lower");
  }
}

test("it gets sessions, restarts, a leaderboard, help and statistics", async () => {
  const world = await startWithFive();
  const { ann, ben } = world;
  const old = (await ann.command("higher")).message;
  await guess(world, ann, old, true);
  expect((await ben.click(old, "Higher")).message.text).toContain("/higher");
  await world.restart();
  await guess(world, ann, old, true);
  const board = (await ann.command("higher")).message;
  await ann.click(board, "Continue");
  await guess(world, ann, board, true, false);

  expect(board.text).toMatch(/You got 3 right[\s\S]*rank 1/);
  expect((await ben.command("leaderboard", { game: "higher" })).message.text).toContain(
    "Ann · 3 guesses",
  );
  expect((await ben.command("help", { game: "higher" })).message.text).toContain("Ten cards");
  expect((await ann.command("stats")).message.text).toContain("3 guesses");
});

test("it gets the daily", async () => {
  const world = await startWithFive();
  const { ann, ben } = world;
  const [anns, bens] = await Promise.all(
    [ann, ben].map(async (it) => (await it.command("daily", { game: "higher" })).message),
  );
  expect(await world.stateOf(anns)).toEqual(await world.stateOf(bens));
  await guess(world, ann, anns, true, false);
  expect((await openDailyTable(ben, "higher")).text).toContain("Ann · 1 guess");
});

test("it gets duels", async () => {
  const world = await startWithFive();
  const { ann, ben } = world;
  const duel = (await ann.command("higher", { opponent: ben })).message;
  await ben.click(duel, "Accept");
  const [anns, bens] = [
    (await ann.click(duel, "Ready")).message,
    (await ben.click(duel, "Ready")).message,
  ];
  await guess(world, ann, anns, false);
  await guess(world, ben, bens, true, false);
  expect(duel.text).toContain("**Ben** wins!");
});
