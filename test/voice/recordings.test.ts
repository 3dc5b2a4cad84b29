import { beforeAll, expect, test } from "vitest";
import { findNotes } from "../../playground/voice/index.ts";
import type { Tone } from "../../src/games/rules.ts";
import {
  CHANNELS,
  createCodec,
  Recordings,
  SAMPLE_RATE,
  synthesise,
} from "../../src/voice/recordings.ts";
import { BUZZ, expectWhole, GREEN, TONES } from "../support/notes.ts";

const recordings = new Recordings(TONES);
beforeAll(() => recordings.prepare());

function decode(tones: readonly Tone[]): { pcm: Int16Array; at: number }[] {
  const codec = createCodec();
  return recordings.packets(tones).map((packet) => ({
    pcm: new Int16Array(Uint8Array.from(codec.decode(packet)).buffer),
    at: 0,
  }));
}

function leftChannel(frames: readonly Int16Array[]): number[] {
  return frames.flatMap((pcm) => [...pcm].filter((_, index) => index % CHANNELS === 0));
}

function amplitudeAt(hertz: number, samples: readonly number[]): number {
  const project = (wave: (angle: number) => number): number =>
    samples.reduce((sum, x, n) => sum + x * wave((2 * Math.PI * hertz * n) / SAMPLE_RATE), 0);
  return (2 * Math.hypot(project(Math.sin), project(Math.cos))) / samples.length;
}

test("every tone keeps its pitch and length through the codec", () => {
  expectWhole(findNotes(decode(TONES)), TONES);
});

test("two notes of one pitch, end to end, are heard as two", () => {
  expectWhole(findNotes(decode([GREEN, GREEN])), [GREEN, GREEN]);
});

test("the buzz has harmonics that a phone's speaker can play", () => {
  const samples = leftChannel(decode([BUZZ]).map(({ pcm }) => pcm));
  const fundamental = amplitudeAt(BUZZ.hertz, samples);
  for (const harmonic of [11, 15, 21, 25]) {
    expect(amplitudeAt(BUZZ.hertz * harmonic, samples)).toBeGreaterThan(fundamental / 40);
  }
});

test.each(TONES)("$hertz Hz fades in and out, and does not clip", (tone) => {
  const levels = leftChannel([...synthesise(tone)]).map(Math.abs);
  const peak = levels.reduce((highest, level) => Math.max(highest, level));
  const audible = levels.slice(0, levels.findLastIndex((level) => level > 0) + 1);
  const millisecond = SAMPLE_RATE / 1000;
  expect(peak).toBeLessThan(0x7fff / 2);
  expect(Math.max(...audible.slice(0, millisecond))).toBeLessThan(peak / 10);
  expect(Math.max(...audible.slice(-millisecond))).toBeLessThan(peak / 10);
});

test("encoding gives the event loop a turn for each frame, and happens once", async () => {
  const fresh = new Recordings([GREEN]);
  let turns = 0;
  let counter = setImmediate(function count() {
    turns++;
    counter = setImmediate(count);
  });
  await Promise.all([fresh.prepare(), fresh.prepare()]);
  clearImmediate(counter);
  const packets = fresh.packets([GREEN]);
  expect(packets).toHaveLength(25);
  expect(turns).toBeGreaterThanOrEqual(packets.length);

  await fresh.prepare();
  expect(fresh.packets([GREEN])[0]).toBe(packets[0]);
});
