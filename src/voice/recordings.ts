import { setImmediate as nextTurn } from "node:timers/promises";
import type { Tone } from "../games/rules.ts";
import { createCodec, FRAME_SAMPLES } from "./opus.ts";
import { synthesise } from "./synthesis.ts";

// Requests and values from libopus's opus_defines.h.
const SET_BITRATE = 4002;
const SET_PREDICTION_DISABLED = 4042;
/** The default of a Discord voice channel. */
const BITS_PER_SECOND = 64_000;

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
    return tones.flatMap((tone) => this.#packets.get(nameOf(tone)) ?? []);
  }

  async #encodeAll(): Promise<void> {
    const codec = createCodec();
    codec.encoderCTL(SET_BITRATE, BITS_PER_SECOND);
    // Any note may cut into any other, so no packet may lean on the one before it.
    codec.encoderCTL(SET_PREDICTION_DISABLED, 1);
    for (const tone of this.#tones) {
      const packets: Buffer[] = [];
      for (const frame of synthesise(tone)) {
        packets.push(codec.encode(Buffer.from(frame.buffer), FRAME_SAMPLES));
        // One frame at a time, so that other games' clicks are answered in between.
        await nextTurn();
      }
      this.#packets.set(nameOf(tone), packets);
    }
  }
}

function nameOf(tone: Tone): string {
  return `${tone.hertz} Hz for ${tone.ms} ms`;
}
