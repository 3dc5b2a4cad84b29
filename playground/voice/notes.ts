import {
  CHANNELS,
  FRAME_SAMPLES,
  SAMPLE_RATE,
  SAMPLES_PER_MS,
} from "../../src/voice/recordings.ts";
import type { AudioFrame } from "./server.ts";

/** About 40 dB below full scale. */
const AUDIBLE_LEVEL = 300;
/** Longer than a wave takes to cross zero, shorter than the rest between two notes. */
const GAP_SAMPLES = 5 * SAMPLES_PER_MS;
/** A shorter sound has no pitch to measure, so it is not counted as a note. */
const SHORTEST_NOTE_SAMPLES = 10 * SAMPLES_PER_MS;

export interface Note {
  /** When its first sample arrived, in milliseconds since 1970. */
  at: number;
  /** Counted in samples, so a busy machine does not stretch it. */
  ms: number;
  hertz: number;
}

/** Splits one server's audio at its silences, and measures each sound. */
export function findNotes(frames: readonly Pick<AudioFrame, "pcm" | "at">[]): Note[] {
  const samples = new Int16Array(frames.length * FRAME_SAMPLES);
  frames.forEach(({ pcm }, index) => {
    const left = pcm.filter((_, position) => position % CHANNELS === 0);
    samples.set(left, index * FRAME_SAMPLES);
  });
  return findSounds(samples)
    .filter(({ start, end }) => end - start >= SHORTEST_NOTE_SAMPLES)
    .map(({ start, end }) => ({
      at:
        (frames[Math.floor(start / FRAME_SAMPLES)]?.at ?? 0) +
        (start % FRAME_SAMPLES) / SAMPLES_PER_MS,
      ms: (end - start) / SAMPLES_PER_MS,
      hertz: measurePitch(samples.subarray(start, end)),
    }));
}

function findSounds(samples: Int16Array): { start: number; end: number }[] {
  const sounds: { start: number; end: number }[] = [];
  samples.forEach((level, index) => {
    if (Math.abs(level) < AUDIBLE_LEVEL) return;
    const last = sounds.at(-1);
    if (last && index - last.end < GAP_SAMPLES) last.end = index;
    else sounds.push({ start: index, end: index });
  });
  return sounds;
}

/**
 * Counts the rises from well below zero to well above it, so that harmonics add no extra cycles.
 */
function measurePitch(samples: Int16Array): number {
  const threshold = samples.reduce((peak, level) => Math.max(peak, level), 0) / 2;
  const rises: number[] = [];
  let low = false;
  samples.forEach((level, index) => {
    if (low && level > threshold) rises.push(index);
    if (Math.abs(level) > threshold) low = level < 0;
  });
  const span = (rises.at(-1) ?? 0) - (rises[0] ?? 0);
  return span > 0 ? ((rises.length - 1) * SAMPLE_RATE) / span : 0;
}
