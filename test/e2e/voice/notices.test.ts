import { expect, test } from "vitest";
import { startVenue } from "./venue.ts";

const OVERHEARD = "others in your voice channel hear the notes";

test("the bot stays out of the AFK channel, and says why", async () => {
  const venue = await startVenue();
  venue.world.guild.setAfkChannel(venue.lounge);
  const board = await venue.start();
  await venue.winRound(board);
  expect(board.text).toContain("you are in the AFK channel");
  expect(venue.voice.botJoinRequests).toBe(0);
});

test.each([true, false])("a game (private: %s) with others in the channel", async (isPrivate) => {
  const venue = await startVenue();
  const { ben } = venue.world;
  const board = await venue.startWithSound({ private: isPrivate });
  expect(board.text).not.toContain(OVERHEARD);
  ben.joinVoice(venue.lounge);
  await venue.winRound(board);
  expect(board.text.includes(OVERHEARD)).toBe(isPrivate);
  ben.leaveVoice();
  await venue.winRound(board);
  expect(board.text).not.toContain(OVERHEARD);
});

test("a game without sound says whose notes its player hears, and pings no one", async () => {
  const venue = await startVenue();
  const { ann, ben } = venue.world;
  ben.joinVoice(venue.lounge);
  await venue.startWithSound();
  const board = await venue.start({ sound: false }, ben);
  expect(board.text).toContain(`the notes that you hear are from a game of <@${ann.id}>`);
  expect(board.pings).toEqual([]);
});
