import { expect, test } from "vitest";
import { tileId } from "../e2e/plays.ts";
import { tempFolder } from "../support/folder.ts";
import { launchBot, PATIENCE, realTimeDiscord } from "../support/program.ts";

test("a party goes on after kill -9 in its lobby, its countdown, its round and its podium", async () => {
  const { discord, guild, env, ann } = await realTimeDiscord();
  const ben = guild.addPlayer("Ben");
  const where = { cwd: tempFolder(), env };
  let bot = await launchBot(where);
  const killAndStart = async () => {
    await bot.kill();
    bot = await launchBot(where);
  };

  const party = (await ann.command("party", { game: "memory" })).message;
  await ben.click(party, "Join");
  await killAndStart();
  await ann.click(party, "Start");
  await killAndStart();
  await party.shows("Time limit", PATIENCE.timeout);

  const boards = new Map();
  for (const player of [ann, ben]) {
    const board = (await player.click(party, "My board")).message;
    for (const tile of ["1", "2"]) await player.click(board, tileId(board, tile));
    boards.set(player, board);
  }
  await killAndStart();
  for (const [player, board] of boards) {
    expect((await player.click(board, "Quit")).frame?.text).toContain("after 1 try");
  }
  await killAndStart();
  await party.shows("The round is over", PATIENCE.timeout);
  expect(party.text).toContain("Ann **2** (+2), Ben **2** (+2)");
  await ann.click(party, "Next round");
  await party.shows(/Round 2[\s\S]*Ann ..2.., Ben ..2/, PATIENCE.timeout);
  expect(discord.violations).toEqual([]);
}, 180_000);
