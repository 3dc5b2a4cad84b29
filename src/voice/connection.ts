import {
  joinVoiceChannel,
  type Networking,
  NetworkingStatusCode,
  type VoiceConnection,
  VoiceConnectionDisconnectReason,
  type VoiceConnectionState,
  VoiceConnectionStatus,
} from "@discordjs/voice";
import type { VoiceChannel } from "discord.js";
import { Playback } from "./playback.ts";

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
