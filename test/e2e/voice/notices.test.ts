import { expect, test } from "vitest";
import { startVenue } from "./venue.ts";

const OVERHEARD = "Others in voice can hear your notes";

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

test("a game without sound says that its player hears another game's notes", async () => {
  const venue = await startVenue();
  const { ben } = venue.world;
  ben.joinVoice(venue.lounge);
  await venue.startWithSound();
  const board = await venue.start({ sound: false }, ben);
  expect(board.text).toContain("The notes you hear are another game’s.");
});

test("no one is told to join voice while another game has the sound", async () => {
  const venue = await startVenue();
  const { ben } = venue.world;
  const first = await venue.startWithSound();
  const board = await venue.start({}, ben);
  expect(board.text).toContain("No sound: another game is using it.");
  await venue.lose(first);
  await venue.untilTurn(board);
  expect(board.text).toContain("No sound: join a voice channel.");
});

test("a player who joins voice during the lights is told when the sound starts", async () => {
  const venue = await startVenue();
  const { ben } = venue.world;
  const board = await venue.start({}, ben);
  ben.joinVoice(venue.lounge);
  await venue.untilTurn(board);
  expect(board.text).toContain("The sound starts with the next round.");
});
