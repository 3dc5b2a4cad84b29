import { expect, test } from "vitest";
import { BUZZ } from "../../support/notes.ts";
import { pressPads } from "../relaying.ts";
import { startVenue, TONES } from "./venue.ts";

test("a relay sounds each press in the host's channel, and ends with the buzz and the tune", async () => {
  const venue = await startVenue();
  const { ann, ben, guild } = venue.world;
  ben.joinVoice(guild.addVoiceChannel("Other"));
  const board = (await ann.command("simon", { mode: "relay" })).message;
  await ben.click(board, "Join");
  await venue.connecting(() => ann.click(board, "Start"));
  expect(venue.voice.botChannel).toBe(venue.lounge);

  await pressPads(ann, board, "red");
  await venue.expectToHear(TONES.red);
  // A solo game, even the host's, does not take the call from the others.
  expect((await venue.start()).text).toContain("The notes you hear are another game’s.");
  await pressPads(ben, board, "red");
  await venue.expectToHear(TONES.red);
  await pressPads(ben, board, "blue");
  await venue.expectToHear(TONES.blue);
  await pressPads(ann, board, "green");
  await venue.expectToHear(BUZZ, TONES.red, TONES.blue);
});

test("the sound follows another player if the host is not in voice, and stays while any player does", async () => {
  const venue = await startVenue();
  const { world } = venue;
  const { ann, ben } = world;
  const cy = world.addPlayer("Cy");
  cy.joinVoice(venue.lounge);
  const board = (await ben.command("simon", { mode: "relay" })).message;
  for (const player of [ann, cy]) await player.click(board, "Join");
  await venue.connecting(() => ben.click(board, "Start"));
  ann.leaveVoice();
  await pressPads(ben, board, "yellow");
  await venue.expectToHear(TONES.yellow);
  expect(venue.voice.botJoinRequests).toBe(1);

  cy.leaveVoice();
  await venue.expectGone();
  await pressPads(ann, board, "yellow red");
  expect(board.text).toContain("No sound: join a voice channel.");
});
