import { setImmediate as nextTurn } from "node:timers/promises";
import type OpusScript from "opusscript";
import type { Tone } from "../games/rules.ts";
import { requireInstalled } from "../lib/package.ts";

// Requests and values from libopus's opus_defines.h.
const SET_BITRATE = 4002;
const SET_PREDICTION_DISABLED = 4042;
/** The default of a Discord voice channel. */
const BITS_PER_SECOND = 64_000;

/** A phone's speaker plays little below 400 Hz; the ear infers a lower pitch from its harmonics. */
const HIGHEST_HARMONIC_HERTZ = 2500;
const PEAK = 0.35 * 0x7fff;
const ATTACK_MS = 8;
const RELEASE_MS = 24;
/** Quiet at the end of a tone. It covers the codec's delay, and parts two notes of one pitch. */
const REST_MS = 12;
const CYCLE_STEPS = 2048;

/** Each tone as Opus packets. Nothing is encoded until someone is there to hear it. */
export class Recordings {
  readonly #tones: readonly Tone[];
  readonly #packets = new Map<string, readonly Buffer[]>();
  #encoded: Promise<void> | undefined;

  constructor(tones: readonly Tone[]) {
    this.#tones = tones;
  }

  prepare(): Promise<void> {
    this.#encoded ??= this.#encodeAll();
    return this.#encoded;
  }

  /** The tones end to end. One that was never listed is left out. */
  packets(tones: readonly Tone[]): Buffer[] {
    return tones.flatMap((tone) => this.#packets.get(toKey(tone)) ?? []);
  }

  async #encodeAll(): Promise<void> {
    const codec = createCodec();
    codec.encoderCTL(SET_BITRATE, BITS_PER_SECOND);
    // Any note may cut into any other, so no packet may depend on the one before it.
    codec.encoderCTL(SET_PREDICTION_DISABLED, 1);
    for (const tone of this.#tones) {
      const packets: Buffer[] = [];
      for (const frame of synthesise(tone)) {
        packets.push(codec.encode(Buffer.from(frame.buffer), FRAME_SAMPLES));
        // One frame at a time, so that other games' clicks are answered in between.
        await nextTurn();
      }
      this.#packets.set(toKey(tone), packets);
    }
  }
}

function toKey(tone: Tone): string {
  return `${tone.hertz} Hz for ${tone.ms} ms`;
}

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

// The only audio format that Discord takes.
export const SAMPLE_RATE = 48_000;
export const CHANNELS = 2;
export const FRAME_MS = 20;
export const SAMPLES_PER_MS = SAMPLE_RATE / 1000;
export const FRAME_SAMPLES = FRAME_MS * SAMPLES_PER_MS;

/** Discord's packet for 20 ms of nothing. DAVE leaves it unencrypted. */
export const SILENT_PACKET = Buffer.from([0xf8, 0xff, 0xfe]);

/**
 * An encoder and decoder on a WebAssembly heap of their own, which is collected with them.
 * opusscript otherwise keeps one heap for the life of the process, with room for few codecs.
 */
export function createCodec(): OpusScript {
  const Codec: typeof OpusScript = requireInstalled("opusscript");
  const codec = new Codec(SAMPLE_RATE, CHANNELS, Codec.Application.RESTRICTED_LOWDELAY);
  const entry = requireInstalled.resolve("opusscript");
  const { cache } = requireInstalled;
  for (const child of cache[entry]?.children ?? []) delete cache[child.id];
  delete cache[entry];
  return codec;
}
