import { Readable } from "node:stream";
import { AudioResource, createAudioPlayer, NoSubscriberBehavior } from "@discordjs/voice";
import { FRAME_MS, SILENT_PACKET } from "./opus.ts";

/** Listeners can lose the first 200 ms of a new connection, so that much of it is silence. */
const LEAD_IN_FRAMES = 200 / FRAME_MS;
/** Discord asks for five silent frames before a pause. More keep one stream open for a round. */
const TRAILING_FRAMES = 1000 / FRAME_MS;
/** A note this near its end may finish, so that jitter between two lights clips neither. */
const OVERRUN_MS = 40;

/** Feeds packets to the library's player, which sends one every 20 ms. */
export class Playback {
  /** It plays on through a dropped connection, so that no note is heard late. */
  readonly player = createAudioPlayer({
    behaviors: { noSubscriber: NoSubscriberBehavior.Play },
    debug: false,
  });
  readonly #isEncrypted: () => boolean;
  #queue: Buffer[] = [];
  /** By `performance.now`, not the Clock: audio runs in real time whatever the game's clock does. */
  #dueToEnd = 0;
  #trailingFrames = 0;
  #onDrained: (() => void) | undefined;

  constructor(isEncrypted: () => boolean) {
    this.#isEncrypted = isEncrypted;
  }

  leadIn(then: () => void): void {
    this.#queue = Array.from({ length: LEAD_IN_FRAMES }, () => SILENT_PACKET);
    this.#dueToEnd = 0;
    this.#onDrained = then;
    this.#keepStreaming();
  }

  /** Takes the place of whatever still sounds. */
  play(packets: readonly Buffer[]): void {
    const now = performance.now();
    // Judged by time, not by the packets left: after a stall, the player sends its backlog at once.
    if (this.#dueToEnd - now > OVERRUN_MS) {
      // The gap lets two quick presses of one pad be heard as two.
      this.#queue = [SILENT_PACKET];
      this.#dueToEnd = now + FRAME_MS;
    }
    this.#queue.push(...packets);
    this.#dueToEnd = Math.max(now, this.#dueToEnd) + packets.length * FRAME_MS;
    this.#keepStreaming();
  }

  stop(): void {
    this.player.stop(true);
  }

  #keepStreaming(): void {
    const streaming = this.#trailingFrames > 0;
    this.#trailingFrames = TRAILING_FRAMES;
    if (streaming) return;
    const stream: Readable = new Readable({
      objectMode: true,
      // A packet read ahead could be neither replaced nor held back.
      highWaterMark: 0,
      read: () => {
        stream.push(this.#nextPacket());
        if (this.#trailingFrames === 0) stream.push(null);
      },
    });
    // Not `createAudioResource`, whose first call blocks while it looks for FFmpeg.
    this.player.play(new AudioResource([], [stream], null, 0));
  }

  #nextPacket(): Buffer {
    const packet = this.#queue.shift();
    // Without keys, as when Discord renews them, the library would send a note unencrypted.
    if (packet) return this.#isEncrypted() ? packet : SILENT_PACKET;
    this.#trailingFrames--;
    this.#onDrained?.();
    this.#onDrained = undefined;
    return SILENT_PACKET;
  }
}
