import { SOUND } from "../protocol.ts";

/** A note starts this far ahead, so that a late packet leaves no gap in it. */
const BUFFER_SECONDS = 0.06;
const FULL_SCALE = 32_768;

/** Plays signed 16-bit interleaved PCM as it arrives. */
export class AudioPlayer {
  readonly #onSounding: (sounding: boolean) => void;
  #context: AudioContext | undefined;
  #endsAt = 0;
  #unfinished = 0;

  constructor(onSounding: (sounding: boolean) => void) {
    this.#onSounding = onSounding;
  }

  /** Browsers allow sound only after a click or a key, so call this from one. */
  enable(): void {
    this.#context ??= new AudioContext({ sampleRate: SOUND.sampleRate });
    if (this.#context.state === "suspended") void this.#context.resume();
  }

  play(pcm: ArrayBuffer): void {
    const context = this.#context;
    // Sound that was queued while audio is suspended would all play late, so it is dropped.
    if (context?.state !== "running" || pcm.byteLength === 0) return;
    const buffer = toBuffer(new Int16Array(pcm));
    const source = new AudioBufferSourceNode(context, { buffer });
    const startsAt =
      this.#endsAt > context.currentTime ? this.#endsAt : context.currentTime + BUFFER_SECONDS;
    this.#endsAt = startsAt + buffer.duration;
    source.connect(context.destination);
    source.onended = () => this.#onSounding(--this.#unfinished > 0);
    source.start(startsAt);
    this.#onSounding(++this.#unfinished > 0);
  }
}

function toBuffer(samples: Int16Array): AudioBuffer {
  const { channels, sampleRate } = SOUND;
  const length = samples.length / channels;
  const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: channels });
  for (let channel = 0; channel < channels; channel++) {
    const level = (_: unknown, frame: number): number =>
      (samples[frame * channels + channel] ?? 0) / FULL_SCALE;
    buffer.copyToChannel(Float32Array.from({ length }, level), channel);
  }
  return buffer;
}
