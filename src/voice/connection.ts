import { Readable } from "node:stream";
import {
  AudioResource,
  createAudioPlayer,
  joinVoiceChannel,
  type Networking,
  NetworkingStatusCode,
  NoSubscriberBehavior,
  type VoiceConnection,
  VoiceConnectionDisconnectReason,
  type VoiceConnectionState,
  VoiceConnectionStatus,
} from "@discordjs/voice";
import type { VoiceChannel } from "discord.js";
import { FRAME_MS, SILENT_PACKET } from "./recordings.ts";

export interface ConnectionEvents {
  /** A note played now would be heard whole. Comes again after each interruption. */
  audible(): void;
  /** The library is resuming, or moving to another voice server. */
  interrupted(): void;
  /** The connection cannot recover. Comes with the voice server's close code, if it sent one. */
  lost(closeCode?: number): void;
  error(error: Error): void;
}

/** One attempt at an encrypted connection. It never rejoins: its owner decides whether to. */
export class Connection {
  readonly #voice: VoiceConnection;
  readonly #events: ConnectionEvents;
  readonly #playback = new Playback(() => this.#isEncrypted());
  #networking: Networking | undefined;
  #wasEncrypted = false;

  constructor(channel: VoiceChannel, group: string, events: ConnectionEvents) {
    this.#events = events;
    this.#voice = joinVoiceChannel({
      guildId: channel.guildId,
      channelId: channel.id,
      adapterCreator: channel.guild.voiceAdapterCreator,
      selfDeaf: true,
      group,
    });
    this.#playback.player.on("error", events.error);
    this.#voice.subscribe(this.#playback.player);
    this.#voice.on("error", events.error);
    this.#voice.on("transitioned", () => this.#checkEncryption());
    this.#voice.on("stateChange", (_, state) => this.#follow(state));
    // If the gateway is down, the join has failed already. Report that once the constructor returns.
    queueMicrotask(() => this.#follow(this.#voice.state));
  }

  play(packets: readonly Buffer[]): void {
    this.#playback.play(packets);
  }

  close(): void {
    this.#playback.stop();
    if (this.#voice.state.status !== VoiceConnectionStatus.Destroyed) this.#voice.destroy();
  }

  #follow(state: VoiceConnectionState): void {
    if (isLost(state)) {
      this.#events.lost();
      return;
    }
    if ("networking" in state && state.networking !== this.#networking) {
      this.#networking = state.networking;
      // Ahead of the library's listener, which rejoins without end after a refusal.
      state.networking.prependOnceListener("close", this.#events.lost);
    }
    this.#checkEncryption();
  }

  #checkEncryption(): void {
    const encrypted = this.#isEncrypted();
    if (encrypted === this.#wasEncrypted) return;
    this.#wasEncrypted = encrypted;
    if (!encrypted) {
      this.#events.interrupted();
      return;
    }
    this.#playback.leadIn(() => {
      if (this.#wasEncrypted) this.#events.audible();
    });
  }

  /** `Ready` is not enough: DAVE's keys are in use only after its first transition. */
  #isEncrypted(): boolean {
    const { state } = this.#voice;
    if (state.status !== VoiceConnectionStatus.Ready) return false;
    const network = state.networking.state;
    if (network.code !== NetworkingStatusCode.Ready || !network.dave) return false;
    const { protocolVersion, lastTransitionId, session } = network.dave;
    return protocolVersion > 0 && lastTransitionId !== undefined && session?.ready === true;
  }
}

function isLost(state: VoiceConnectionState): boolean {
  if (state.status === VoiceConnectionStatus.Destroyed) return true;
  // When Discord removes a voice server, it goes on to name another.
  return (
    state.status === VoiceConnectionStatus.Disconnected &&
    state.reason !== VoiceConnectionDisconnectReason.EndpointRemoved
  );
}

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
