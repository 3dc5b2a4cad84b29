import { expect, test, vi } from "vitest";
import { startWorld } from "../e2e/world.ts";

test("of those who pass through a voice channel, only who is there now is kept", async () => {
  const world = await startWorld();
  const lounge = world.guild.addVoiceChannel("Lounge");
  for (let number = 0; number < 20; number++) {
    const visitor = world.guild.addPlayer(`Visitor${number}`);
    visitor.joinVoice(lounge);
    visitor.leaveVoice();
  }
  world.ann.joinVoice(lounge);

  const { users, guilds } = world.bot.client;
  const { voiceStates, members } = guilds.cache.get(world.guild.id);
  await expect.poll(() => [...voiceStates.cache.keys()]).toEqual([world.ann.id]);
  expect([...members.cache.keys()]).toEqual([world.discord.bot.id]);
  expect([...users.cache.keys()]).toEqual([world.discord.bot.id]);
});

test("discord.js builds no object for an interaction, and keeps no DM channel", async () => {
  const world = await startWorld();
  const built = vi.fn();
  world.bot.client.on("interactionCreate", built);
  const inDm = world.ann.inBotDm();
  expect((await inDm.command("help")).kind).toBe("replied");
  expect(built).not.toHaveBeenCalled();
  expect(world.bot.client.channels.cache.has(inDm.channel.id)).toBe(false);
});
