import { expect, inject, onTestFinished, vi } from "vitest";
import {
  type AudioFrame,
  type Note,
  startVoiceServer,
  type VoiceServer,
} from "../../playground/voice/index.ts";
import type { Tone } from "../../src/games/rules.ts";

// The original toy's pitches, written out again so that the game's own table is under test.
export const GREEN: Tone = { hertz: 415, ms: 500 };
export const RED: Tone = { hertz: 310, ms: 500 };
export const YELLOW: Tone = { hertz: 252, ms: 500 };
export const BLUE: Tone = { hertz: 209, ms: 500 };
export const BUZZ: Tone = { hertz: 42, ms: 1500 };
export const TONES = [GREEN, RED, YELLOW, BLUE, BUZZ];

const PITCH_TOLERANCE = 0.02;
/** A whole note's soft edges and closing rest take 16 ms. Losing one packet would take 20 more. */
const INAUDIBLE_MS = 20;

export interface FarEnd {
  server: VoiceServer;
  frames: AudioFrame[];
}

/** A voice server that keeps all it hears, and closes with the test. */
export async function startFarEnd(): Promise<FarEnd> {
  const server = await startVoiceServer({ certificate: inject("certificate") });
  onTestFinished(() => server.close());
  const frames: AudioFrame[] = [];
  server.onAudio((frame) => frames.push(frame));
  return { server, frames };
}

export function eventually<T>(check: () => T): Promise<T> {
  return vi.waitFor(check, { timeout: 15_000, interval: 25 });
}

/** Waits until the sound that is under way, or about to start, has given way to silence. */
export async function untilQuiet(frames: readonly AudioFrame[], from = 0): Promise<void> {
  const isLoud = ({ pcm }: AudioFrame): boolean => pcm.some((level) => level > 1000);
  await eventually(() => {
    expect(frames.slice(from).some(isLoud)).toBe(true);
    expect(frames.slice(-5).some(isLoud)).toBe(false);
  });
}

export function expectPitches(notes: readonly Note[], tones: readonly Tone[]): void {
  const nearest = ({ hertz }: Note): number =>
    TONES.find((tone) => Math.abs(hertz / tone.hertz - 1) <= PITCH_TOLERANCE)?.hertz ?? hertz;
  expect(notes.map(nearest)).toEqual(tones.map((tone) => tone.hertz));
}

export function expectWhole(notes: readonly Note[], tones: readonly Tone[]): void {
  expectPitches(notes, tones);
  tones.forEach((tone, index) => {
    expect(notes[index]?.ms).toBeGreaterThan(tone.ms - INAUDIBLE_MS);
    expect(notes[index]?.ms).toBeLessThanOrEqual(tone.ms);
  });
}
