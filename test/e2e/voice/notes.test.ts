import { expect, test } from "vitest";
import type { Message } from "../../../playground/discord/index.ts";
import { findNotes } from "../../../playground/voice/index.ts";
import type { Colour } from "../../../src/games/simon/rules.ts";
import { BUZZ, eventually, expectPitches, expectWhole } from "../../support/notes.ts";
import { isEdit } from "../plays.ts";
import { PADS, startVenue, TONES, type Venue } from "./venue.ts";

const toTones = (colours: readonly Colour[]) => colours.map((colour) => TONES[colour]);

/** The colours that the board has lit in the round of this length. */
function listLights(board: Message, round: number) {
  const lit = new RegExp(`(\\w+) · \\d+ of ${round}`);
  return board.frames.flatMap(({ text }) => lit.exec(text)?.[1]?.toLowerCase() ?? []) as Colour[];
}

/** Plays on to this round's "Watch…", and lets the notes on the way die down. */
async function skipTo(venue: Venue, board: Message, round: number) {
  while ((await venue.sequence(board)).length < round) await venue.winRound(board);
  await venue.untilStill();
  await venue.hear();
}

test("every light and right press arrives as its whole note, in order, then the buzz", async () => {
  const venue = await startVenue();
  const board = await venue.connecting(() => venue.start());
  expect(venue.voice.botChannel).toBe(venue.lounge);

  for (const round of [1, 2, 3]) {
    await venue.inStepUntil(board, "Your turn");
    const lights = listLights(board, round);
    expect(lights).toHaveLength(round);
    await venue.expectToHear(...toTones(lights));
    if (round === 3) break;
    for (const colour of lights) {
      await venue.press(board, colour);
      await venue.expectToHear(TONES[colour]);
    }
  }
  await venue.lose(board);
  await venue.expectToHear(BUZZ);
  expect(board.frames.filter(({ text }) => text.includes("No sound"))).toEqual([]);
});

test("a level of the journey has its notes too", async () => {
  const venue = await startVenue();
  const board = await venue.connecting(() => venue.start({ level: 3 }));
  await venue.inStepUntil(board, "Your turn");
  await venue.expectToHear(...toTones(await venue.sequence(board)));
});

test("each note sounds while its own light is up, and a time-out plays the buzz", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  await skipTo(venue, board, 4);
  for (const [index, colour] of (await venue.sequence(board)).entries()) {
    await venue.world.passUntil(board, `${PADS[colour]} · ${index + 1} of 4`);
    await venue.expectToHear(TONES[colour]);
  }
  await venue.world.passUntil(board, "Time ran out");
  await venue.expectToHear(BUZZ);
});

test("a throttled game plays each written tune", async () => {
  const venue = await startVenue();
  const { world } = venue;
  const board = await venue.startWithSound();
  await skipTo(venue, board, 2);
  world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 1500 }, isEdit);
  await world.passUntil(board, "Discord is slow");
  await world.ann.click(board, "Ready");
  const [first, second] = await venue.sequence(board);
  await venue.press(board, first);
  await venue.untilStill();
  await venue.hear();
  await venue.press(board, second);
  await venue.expectToHear(...toTones(await venue.sequence(board)));
});

test("the strip plays its notes one after another", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound({ style: "strip" });
  await skipTo(venue, board, 4);
  await venue.inStepUntil(board, "Your turn");
  await venue.expectToHear(...toTones(await venue.sequence(board)));
});

test("a press's note replaces what still sounds, so notes never queue up", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound({ style: "strip" });
  await skipTo(venue, board, 12);
  const [first = "red"] = await venue.sequence(board);
  // The clock races through a strip with six seconds of notes.
  await venue.untilTurn(board);
  await venue.press(board, first);

  await venue.untilStill();
  const notes = await venue.hear();
  expect(notes.length).toBeLessThan(12);
  expectWhole(notes.slice(-1), [TONES[first]]);
});

test("the first playback waits for DAVE, and sends nothing until then", async () => {
  const venue = await startVenue();
  const allowDave = venue.holdDave();
  const board = await venue.start();
  await eventually(() => expect(venue.server.keyExchanges.begun).toBe(1));
  await venue.world.pass(1900);
  expect(board.text).toContain("Watch…");
  expect(venue.frames).toEqual([]);

  allowDave();
  await board.shows("1 of 1");
  await venue.expectToHear(...toTones(listLights(board, 1)));
});

test("it waits no more than 2 s, and a note that came too early is never played late", async () => {
  const venue = await startVenue();
  const allowDave = venue.holdDave();
  const board = await venue.start();
  const watchAt = board.frame.at;
  await eventually(() => expect(venue.server.keyExchanges.begun).toBe(1));
  await venue.world.passUntil(board, "1 of 1");
  expect(board.frame.at - watchAt).toBe(2000);

  allowDave();
  await eventually(() => expect(venue.frames.length).toBeGreaterThan(40));
  expect(findNotes(venue.frames)).toEqual([]);
  await venue.lose(board);
  await venue.expectToHear(BUZZ);
});

test("a player who joins voice in mid-game has sound from the next round", async () => {
  const venue = await startVenue();
  venue.world.ann.leaveVoice();
  const board = await venue.start();
  await venue.untilTurn(board);
  expect(board.text).toContain("No sound: join a voice channel");

  venue.world.ann.joinVoice(venue.lounge);
  await venue.connecting(() => venue.winRound(board));
  await venue.inStepUntil(board, "Your turn");
  await venue.expectToHear(...toTones(listLights(board, 2)));
  expect(board.text).not.toContain("No sound");
});

test("sound comes back on the same seat after the voice server crashes", async () => {
  const venue = await startVenue();
  const board = await venue.startWithSound();
  await venue.untilStill();
  const before = venue.frames.length;
  venue.server.drop(venue.world.guild.id, 4015);
  await eventually(() => expect(venue.frames.length - before).toBeGreaterThan(20));

  await venue.lose(board);
  await venue.expectToHear(BUZZ);
  expect(venue.server.admissions).toBe(1);
});

test("no note goes out while Discord renews the keys", async () => {
  const venue = await startVenue();
  const { server, world } = venue;
  const board = await venue.startWithSound();
  const allowDave = venue.holdDave();
  server.renewKeys(world.guild.id);
  await eventually(() => expect(server.keyExchanges.begun).toBe(2));
  await venue.winRound(board);
  await venue.untilTurn(board);
  await venue.untilStill();

  allowDave();
  await eventually(() => expect(server.keyExchanges.finished).toBe(2));
  await venue.lose(board);
  await venue.expectToHear(BUZZ);
});

test("two servers each hear their own game", async () => {
  const venue = await startVenue();
  const { world } = venue;
  const away = world.discord.addGuild("Away");
  const cat = world.addPlayer("Cat", {}, away);
  cat.joinVoice(away.addVoiceChannel("Den"));
  const here = await venue.startWithSound();
  await venue.untilStill();
  const there = await venue.connecting(() => venue.start({}, cat));
  await venue.untilTurn(there);
  await venue.lose(here);

  const heardIn = (id: string) => findNotes(venue.frames.filter(({ guildId }) => guildId === id));
  await eventually(() => {
    expectPitches(heardIn(world.guild.id), [...toTones(listLights(here, 1)), BUZZ]);
    expectPitches(heardIn(away.id), toTones(listLights(there, 1)));
  });
});
