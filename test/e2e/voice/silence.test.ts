import { expect, test } from "vitest";
import type { Message, Player } from "../../../playground/discord/index.ts";
import { BUZZ, eventually } from "../../support/notes.ts";
import { startVenue, type Venue } from "./venue.ts";

const reasons = ({ text }: Message) =>
  text.split("\n").filter((line) => /No sound|notes you hear/.test(line));
const because = (why: string) => [expect.stringContaining(why)];

/** Each sets the scene, and may return another player than Ann at home. */
const SCENES: [string, (venue: Venue) => unknown][] = [
  ["join a voice channel", ({ world }) => world.ann.leaveVoice()],
  ["lacks “Connect”", ({ lounge }) => lounge.denyBot("Connect")],
  ["lacks “View Channel”", ({ lounge }) => lounge.denyBot("ViewChannel")],
  ["lacks “Speak”", ({ world }) => world.guild.denyEveryone("Speak")],
  [
    "your voice channel is full",
    ({ world }) => world.ann.joinVoice(world.guild.addVoiceChannel("Booth", { userLimit: 1 })),
  ],
  [
    "stages are not supported",
    ({ world }) => world.ann.joinVoice(world.guild.addStageChannel("Stage")),
  ],
  [
    "is not in this server",
    ({ world }) => {
      const guild = world.discord.addGuild("Away", { hasBot: false });
      const cat = world.addPlayer("Cat", {}, guild);
      cat.joinVoice(guild.addVoiceChannel("Den"));
      return cat;
    },
  ],
  ["only in servers", ({ world }) => world.ann.inBotDm()],
];

test.each(SCENES)("a silent game goes on, with one line: %s", async (why, setScene) => {
  const venue = await startVenue();
  const player = (setScene(venue) as Player | undefined) ?? venue.world.ann;
  const board = await venue.start({}, player);
  expect(reasons(board)).toEqual(because(why));

  await venue.world.pass(1000);
  expect(board.text).toContain("1 of 1");
  await venue.winRound(board, player);
  expect(reasons(board)).toEqual(because(why));
  await venue.lose(board, player);
  await venue.expectNothingLeft();
  expect(venue.voice.botJoinRequests).toBe(0);
});

test("Move Members gets the bot into a full channel", async () => {
  const venue = await startVenue();
  const booth = venue.world.guild.addVoiceChannel("Booth", { userLimit: 1 });
  venue.world.ann.joinVoice(booth);
  venue.world.guild.grantBot("MoveMembers");
  await venue.startWithSound();
  expect(venue.voice.botChannel).toBe(booth);
});

test("the bot keeps the last seat of a channel from round to round", async () => {
  const venue = await startVenue();
  venue.world.ann.joinVoice(venue.world.guild.addVoiceChannel("Booth", { userLimit: 2 }));
  const board = await venue.startWithSound();
  await venue.winRound(board);
  expect(reasons(board)).toEqual([]);
  expect(venue.world.services.speaker.connections()).toBe(1);
});

test("the board says when a moderator has muted the bot", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  venue.voice.muteBot();
  await venue.winRound(board);
  expect(reasons(board)).toEqual(because("a moderator muted the bot"));
  venue.voice.muteBot(false);
  await venue.winRound(board);
  expect(reasons(board)).toEqual([]);
});

test.each([
  ["the same channel", false],
  ["another channel", true],
])("the first player keeps the connection; one waiting in %s gets it next", async (_, apart) => {
  const venue = await startVenue();
  const { ann, ben, guild } = venue.world;
  const channel = apart ? guild.addVoiceChannel("Den") : venue.lounge;
  ben.joinVoice(channel);
  const first = await venue.startWithSound();
  const second = await venue.start({}, ben);
  await venue.winRound(second, ben);
  expect(reasons(second)).toEqual(
    because(apart ? "another game is using it" : "are another game’s"),
  );
  expect(venue.voice.botChannel).toBe(venue.lounge);

  await venue.lose(first);
  await venue.expectToHear(BUZZ);
  const nextRound = () => venue.winRound(second, ben);
  await (apart ? venue.connecting(nextRound) : nextRound());
  await ann.click(first, "Quit");
  await venue.untilTurn(second);
  await venue.hear();
  expect(reasons(second)).toEqual([]);
  expect(venue.voice.botChannel).toBe(channel);
  expect(venue.voice.botJoinRequests).toBe(apart ? 2 : 1);
});

test.each([
  [4017, 1, "Discord refused the call"],
  [4021, 1, "Discord refused the call"],
  [4014, 1, "was disconnected"],
  [4022, 1, "was disconnected"],
  [4006, 3, "Discord refused the call"],
  [4015, 3, "Discord refused the call"],
])("close code %i caps the attempts in a game at %i", async (code, attempts, why) => {
  const venue = await startVenue();
  venue.server.faults.refuseWith = code;
  const board = await venue.start();
  for (let round = 1; round <= 5; round++) {
    await venue.expectGone();
    await venue.untilTurn(board);
    expect(reasons(board)).toEqual(because(why));
    await venue.winRound(board);
  }
  await venue.lose(board);
  await venue.expectNothingLeft();
  expect(venue.voice.botJoinRequests).toBe(attempts);

  venue.server.faults.refuseWith = undefined;
  await venue.connecting(() => venue.world.ann.click(board, "Play again"));
  expect(reasons(board)).toEqual([]);
});

test("a voice server that never answers is given up after three attempts", async () => {
  const venue = await startVenue();
  venue.server.faults.neverAnswer = true;
  const board = await venue.start();
  const { speaker } = venue.world.services;
  for (let round = 1; round <= 9; round++) {
    await eventually(() => expect(venue.server.connections).toBe(speaker.connections()));
    await venue.untilTurn(board);
    await venue.world.pass(4000);
    await venue.winRound(board);
  }
  await venue.untilTurn(board);
  expect(reasons(board)).toEqual(because("did not answer"));
  await venue.lose(board);
  await venue.expectNothingLeft();
  expect(venue.voice.botJoinRequests).toBe(3);
});

const QUIET_GAMES: [string, (venue: Venue) => Promise<Message>][] = [
  ["sound:false", (venue) => venue.start({ sound: false })],
  [
    "Play again after sound:false",
    async (venue) => {
      const board = await venue.start({ sound: false });
      await venue.lose(board);
      return (await venue.world.ann.click(board, "Play again")).message;
    },
  ],
  [
    "a daily",
    async ({ world: { ann } }) => {
      const { message } = await ann.command("daily", { game: "simon" });
      return (await ann.click(message, "Start New Game")).message;
    },
  ],
  [
    "a duel",
    async ({ world: { ann, ben } }) => {
      const { message } = await ann.command("simon", { opponent: ben });
      await ben.click(message, "Accept");
      await ben.click(message, "Ready");
      return (await ann.click(message, "Ready")).message;
    },
  ],
];

test.each(QUIET_GAMES)("the bot stays out of voice for %s", async (_, begin) => {
  const venue = await startVenue();
  const board = await begin(venue);
  await venue.winRound(board);
  expect(board.text).toContain("Now round 2");
  expect(reasons(board)).toEqual([]);
  expect(venue.world.services.speaker.connections()).toBe(0);
  expect(venue.voice.botJoinRequests).toBe(0);
});
