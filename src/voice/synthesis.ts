import type { Tone } from "../games/rules.ts";
import { CHANNELS, FRAME_MS, FRAME_SAMPLES, SAMPLE_RATE, SAMPLES_PER_MS } from "./opus.ts";

/** A phone's speaker plays little below 400 Hz; the ear infers a lower pitch from its harmonics. */
const HIGHEST_HARMONIC_HERTZ = 2500;
const PEAK = 0.35 * 0x7fff;
const ATTACK_MS = 8;
const RELEASE_MS = 24;
/** Quiet at the end of a tone. It covers the codec's delay, and parts two notes of one pitch. */
const REST_MS = 12;
const CYCLE_STEPS = 2048;

/** A tone as 20 ms frames of interleaved stereo. */
export function* synthesise(tone: Tone): Generator<Int16Array> {
  const cycle = squareCycle(tone.hertz);
  for (let start = 0; start < tone.ms; start += FRAME_MS) {
    const frame = new Int16Array(FRAME_SAMPLES * CHANNELS);
    for (let index = 0; index < FRAME_SAMPLES; index++) {
      const sample = start * SAMPLES_PER_MS + index;
      const step = Math.round((sample * tone.hertz * CYCLE_STEPS) / SAMPLE_RATE) % CYCLE_STEPS;
      const level = (cycle[step] ?? 0) * envelope(sample / SAMPLES_PER_MS, tone.ms) * PEAK;
      frame.fill(level, index * CHANNELS, (index + 1) * CHANNELS);
    }
    yield frame;
  }
}

/** One cycle of the toy's square wave, without its shrill top. */
function squareCycle(hertz: number): Float32Array {
  const highest = Math.max(1, HIGHEST_HARMONIC_HERTZ / hertz);
  return Float32Array.from({ length: CYCLE_STEPS }, (_, step) => {
    let level = 0;
    for (let harmonic = 1; harmonic <= highest; harmonic += 2) {
      level += Math.sin((2 * Math.PI * harmonic * step) / CYCLE_STEPS) / harmonic;
    }
    return level;
  });
}

/** A tone that starts or stops at full level clicks. */
function envelope(ms: number, length: number): number {
  const ramp = Math.min(1, ms / ATTACK_MS, (length - REST_MS - ms) / RELEASE_MS);
  return ramp > 0 ? Math.sin((ramp * Math.PI) / 2) ** 2 : 0;
}
