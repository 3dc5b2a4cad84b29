import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/lib/clock.ts";
import { CONCENTRATION, isEdit, MEMORY, PLAYS, playToEnd } from "./plays.ts";
import { startWorld } from "./world.ts";

const playDaily = async (world, player, play) =>
  playToEnd(play, world, player, (await player.command("daily", { game: play.game })).message);

async function sharedOnce() {
  const world = await startWorld();
  const board = await playDaily(world, world.ann, MEMORY);
  return { world, ann: world.ann, board, post: (await world.ann.click(board, "Share")).message };
}

test("Share posts the day with a described picture, and a Play button for anyone", async () => {
  const { world, post } = await sharedOnce();
  expect(post.private).toBe(false);
  expect(post.files[0].data.subarray(1, 4).toString()).toBe("PNG");
  expect(post.frame.components[0].components[1].items[0].description).toMatch(
    /^Result card: Memory 3 stars. Streak: 1 day.$/,
  );
  const { message } = await world.ben.click(post, "Play");
  expect(message.private).toBe(true);
  expect(message.text).toContain("**Memory** · to play");
});

test("with nothing new it posts nothing, after a restart too", async () => {
  const { world, ann, board } = await sharedOnce();
  await world.restart();
  const { message } = await ann.click(board, "Share");
  expect([message.private, message.text]).toEqual([
    true,
    expect.stringContaining("already shared"),
  ]);
});

test("a post that is gone is made again", async () => {
  const { ann, board, post } = await sharedOnce();
  post.delete();
  const { message } = await ann.click(board, "Share");
  expect([message.private, message.text]).toEqual([false, expect.stringContaining("⭐⭐⭐")]);
});

test("an edit that is throttled does not pass for a post that is gone", async () => {
  const { world, ann, board } = await sharedOnce();
  world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 3000 }, isEdit);
  expect((await ann.click(board, "Share")).message.text).toContain("already shared");
});

test("an earlier day's button repeats no post", async () => {
  const { world, ann, board } = await sharedOnce();
  await world.restart(DAY + HOUR);
  expect((await ann.click(board, "Share")).message.text).toContain("already shared");
  await world.restart(8 * DAY);
  expect((await ann.click(board, "Share")).message.text).toContain("too old to share");
});

test.each([
  ["by its token", 0],
  ["through the channel, once the token has expired", 20 * MINUTE],
])("with something new it updates the post %s", async (_, waitMs) => {
  const { world, ann, post } = await sharedOnce();
  await world.pass(waitMs);
  const { message } = await ann.click(await playDaily(world, ann, CONCENTRATION), "Share");
  expect(message.private).toBe(true);
  expect(post.text).toMatch(/Memory[\s\S]*Concentration/);
  expect(post.files).toHaveLength(1);
});

test("a post that can no longer be edited is made afresh", async () => {
  const world = await startWorld();
  const ann = world.ann.inBotDm();
  const first = (await ann.click(await playDaily(world, ann, MEMORY), "Share")).message;
  await world.pass(20 * MINUTE);
  const { message } = await ann.click(await playDaily(world, ann, CONCENTRATION), "Share");
  expect(message.private).toBe(false);
  expect(message.text).toMatch(/Memory[\s\S]*Concentration/);
  expect(first.text).not.toContain("Concentration");
});

test("a daily's ending leads to the next daily, and to its own table", async () => {
  const { ann, board } = await sharedOnce();
  expect((await ann.click(board, "Top 10")).message.text).toMatch(/Daily Memory[\s\S]*Ann/);
  expect((await ann.click(board, "Daily Simon")).message.text).toContain("Ready?");
});

test.each(PLAYS)("the ending of $game opens its table, privately, for anyone", async (play) => {
  const world = await startWorld();
  const { message } = await world.ben.click(await playToEnd(play, world, world.ann), "Top 10");
  expect([message.private, message.text]).toEqual([true, expect.stringContaining("1\\. Ann")]);
});
