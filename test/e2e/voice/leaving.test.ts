import { expect, test } from "vitest";
import type { Message } from "../../../playground/discord/index.ts";
import { MINUTE } from "../../../src/lib/clock.ts";
import { eventually } from "../../support/notes.ts";
import { startVenue, TONES, type Venue } from "./venue.ts";

test("leaves on Quit, but not on a stranger's", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  await venue.lose(board);
  await venue.world.ben.click(board, "Quit");
  expect(venue.world.services.speaker.connections()).toBe(1);
  await venue.world.ann.click(board, "Quit");
  await venue.expectNothingLeft();
});

const ENDINGS: [string, (venue: Venue, board: Message) => Promise<unknown>][] = [
  ["a wrong colour", (venue, board) => venue.lose(board)],
  ["a time-out", ({ world }, board) => world.passUntil(board, "Time ran out")],
  [
    "its board is deleted",
    async (venue, board) => {
      await venue.winRound(board);
      board.delete();
      await venue.world.pass(1000);
    },
  ],
  [
    "a new game that is never started",
    async ({ world: { ann } }) =>
      ann.click((await ann.command("simon", { sound: false })).message, "New game"),
  ],
];

test.each(ENDINGS)("leaves 30 s after %s", async (_, end) => {
  const venue = await startVenue();
  await end(venue, await venue.startWithSound());
  await venue.world.pass(29_999);
  expect(venue.world.services.speaker.connections()).toBe(1);
  await venue.world.pass(1);
  await venue.expectNothingLeft();
});

test("Play again keeps the connection past those 30 s", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  await venue.lose(board);
  await venue.hear();
  await venue.world.pass(29_000);
  await venue.world.ann.click(board, "Play again");
  await venue.untilTurn(board);
  const [colour = "red"] = await venue.sequence(board);
  await venue.expectToHear(TONES[colour]);
  expect(venue.voice.botJoinRequests).toBe(1);
});

const EXITS: [string, string, (venue: Venue) => void][] = [
  ["its player leaves", "join a voice channel", ({ world }) => world.ann.leaveVoice()],
  ["the channel is deleted", "join a voice channel", ({ lounge }) => lounge.delete()],
  ["it is removed from the server", "No sound", ({ world }) => world.guild.removeBot()],
  ["a moderator disconnects it", "was disconnected", ({ voice }) => voice.disconnectBot()],
  [
    "a moderator moves it",
    "was disconnected",
    ({ voice, world }) => voice.moveBot(world.guild.addVoiceChannel("Corner")),
  ],
];

test.each(EXITS)("leaves when %s, and the game goes on", async (_, why, happen) => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  happen(venue);
  await venue.expectGone();
  await venue.winRound(board);
  await venue.winRound(board);
  expect(board.text).toContain(why);
  await venue.lose(board);
  await venue.expectNothingLeft();
  expect(venue.voice.botJoinRequests).toBe(1);
});

test("a moderator's disconnection outlasts an interruption of the game, but not the game", async () => {
  const venue = await startVenue();
  const { ann, discord } = venue.world;
  const board = await venue.startWithSound();
  venue.voice.disconnectBot();
  await venue.expectGone();
  await venue.winRound(board);
  discord.faults.rest = () => ({ kind: "server-error" });
  await venue.world.pass(1000);
  discord.faults.rest = undefined;
  await ann.click(board, "Red");
  expect(board.text).toContain("here is the sequence again");
  await venue.untilTurn(board);
  expect(board.text).toContain("was disconnected");

  await venue.lose(board);
  await venue.connecting(() => ann.click(board, "Play again"));
  expect(venue.voice.botJoinRequests).toBe(2);
});

test("leaves with its player after the game too", async () => {
  const venue = await startVenue();
  await venue.lose(await venue.startWithSound());
  venue.world.ann.leaveVoice();
  await venue.expectNothingLeft();
});

test("follows its player to another channel at the next round", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  const den = venue.world.guild.addVoiceChannel("Den");
  venue.world.ann.joinVoice(den);
  await venue.expectGone();
  await venue.connecting(() => venue.winRound(board));
  await venue.untilTurn(board);
  await venue.hear();
  expect(venue.frames.at(-1)?.channelId).toBe(den.id);
});

test("leaves at the next round once it may no longer speak", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  venue.lounge.denyBot("Speak");
  await venue.winRound(board);
  expect(board.text).toContain("lacks “Speak”");
  await venue.expectGone();
});

test("leaves a game that has made no sound for five minutes", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  await venue.winRound(board);
  venue.world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 10 * MINUTE });
  await venue.world.pass(5 * MINUTE + 1000);
  await venue.expectGone();
});

test.each([
  ["in mid-game", (venue: Venue) => venue.startWithSound()],
  ["before it has connected", (venue: Venue) => venue.start()],
  [
    "in the middle of DAVE's handshake",
    async (venue: Venue) => {
      venue.holdDave();
      await venue.start();
      await eventually(() => expect(venue.server.keyExchanges.begun).toBe(1));
    },
  ],
])("leaves at a shutdown %s", async (_, begin) => {
  const venue = await startVenue();
  await begin(venue);
  await venue.world.stop();
  await venue.expectGone();
  expect(venue.world.clock.timers).toBe(0);
});
