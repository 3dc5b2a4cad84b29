import { expect, test } from "vitest";
import { pressPads, readSeats } from "../e2e/relaying.ts";
import { tempFolder } from "../support/folder.ts";
import { launchBot, PATIENCE, realTimeDiscord } from "../support/program.ts";

test("a relay goes on after kill -9 in its lobby, in a turn and in its playback", async () => {
  const { discord, guild, env, ann } = await realTimeDiscord();
  const ben = guild.addPlayer("Ben");
  const where = { cwd: tempFolder(), env };
  let bot = await launchBot(where);
  const killAndStart = async () => {
    await bot.kill();
    bot = await launchBot(where);
  };

  const board = (await ann.command("simon", { mode: "relay" })).message;
  await ben.click(board, "Join");
  await killAndStart();
  await ann.click(board, "Start");
  await pressPads(ann, board, "red");
  await pressPads(ben, board, "red");
  for (const player of [ben, ann]) {
    await killAndStart();
    expect((await pressPads(player, board, "blue")).frame?.text).toContain("Watch…");
  }
  await board.shows("Repeat the tune", PATIENCE.timeout);
  expect(readSeats(board)).toEqual(["Ann · next", "Ben · playing"]);
  await pressPads(ben, board, "red green");
  await pressPads(ann, board, "blue");
  expect(board.text).toMatch(/Ben wins!.*2 colours/s);
  expect(discord.violations).toEqual([]);
}, 180_000);
