import type OpusScript from "opusscript";
import { requireInstalled } from "../lib/package.ts";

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
