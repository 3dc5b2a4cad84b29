import { randomUUID } from "node:crypto";
import {
  type Client,
  Events,
  LimitedCollection,
  type VoiceChannel,
  type VoiceState,
} from "discord.js";
import type { Logger } from "pino";
import type { Listener, Speaker } from "../engine/ports.ts";
import type { Tone } from "../games/rules.ts";
import { type Cancel, type Clock, MINUTE, SECOND } from "../lib/clock.ts";
import type { Text } from "../ui/translator.ts";
import { msg } from "../ui/translator.ts";
import { Call, type CallParts, type Failure } from "./call.ts";
import { findChannel, type Silence } from "./channel.ts";
import { Recordings } from "./recordings.ts";

/** How long the bot stays after a game, in case its player starts another. */
const LINGER = 30 * SECOND;
/** A game that makes no sound for this long is paused, and must not keep the server's connection. */
export const IDLE_LIMIT = 5 * MINUTE;
const MAX_ATTEMPTS = 3;
const REMEMBERED_FAILURES = 1000;

export interface SpeakerParts {
  client: Client;
  clock: Clock;
  log: Logger;
  /** Every tone that will be played. */
  tones: readonly Tone[];
}

/** An unfinished game that has asked for sound. */
interface GameListener extends Listener {
  /** Why its last attempt to connect failed. */
  failure?: Silence;
  attemptsLeft: number;
}

/** A server's one call, and whom it is for. */
interface ServerCall {
  call: Call;
  userIds: readonly string[];
  /** When the notes that were last played end. */
  soundsUntil: number;
  /** Absent once the game is over, when the call is free for anyone. */
  listener?: GameListener;
  cancelLeaving?: Cancel;
}

const holdsAny = ({ guild, id }: VoiceChannel, userIds: readonly string[]): boolean =>
  userIds.some((userId) => guild.voiceStates.cache.get(userId)?.channelId === id);

/** Decides which game has each server's connection, and for how long. */
export class VoiceSpeaker implements Speaker {
  readonly #client: Client;
  readonly #callParts: CallParts;
  readonly #listeners = new Map<string, GameListener>();
  readonly #serverCalls = new Map<string, ServerCall>();
  /** A game that was only interrupted comes back, and must not get its attempts back with it. */
  readonly #failed = new LimitedCollection<string, GameListener>({ maxSize: REMEMBERED_FAILURES });
  #closed = false;

  constructor({ client, clock, log, tones }: SpeakerParts) {
    this.#client = client;
    this.#callParts = { clock, log, recordings: new Recordings(tones), group: randomUUID() };
    client.on(Events.VoiceStateUpdate, this.#onVoiceState);
  }

  async join(newcomer: Listener): Promise<void> {
    if (this.#closed) return;
    const { sessionId } = newcomer;
    const known = this.#listeners.get(sessionId) ?? this.#failed.get(sessionId);
    const listener = known ?? { ...newcomer, attemptsLeft: MAX_ATTEMPTS };
    listener.userIds = newcomer.userIds;
    this.#listeners.set(sessionId, listener);
    if (listener.attemptsLeft === 0) return;

    const channel = findChannel(this.#client, listener);
    if (typeof channel === "string") {
      const serverCall = this.#findServerCall(sessionId);
      if (serverCall) this.#leave(serverCall);
    } else if (!this.#isBusy(listener)) {
      await this.#assign(channel, listener).call.settled;
    }
  }

  note({ sessionId, guildId, userIds }: Listener, isPrivate: boolean): Text | undefined {
    const serverCall = guildId === null ? undefined : this.#serverCalls.get(guildId);
    if (serverCall?.listener) {
      const { guild, id: channelId } = serverCall.call.channel;
      const states = guild.voiceStates.cache;
      if (serverCall.listener.sessionId === sessionId) {
        if (guild.members.me?.voice.serverMute) return msg("voice.muted");
        const isOther = ({ channelId: theirs, id }: VoiceState): boolean =>
          theirs === channelId && !userIds.includes(id) && id !== this.#client.user?.id;
        return isPrivate && states.some(isOther) ? msg("voice.overheard") : undefined;
      }
      if (holdsAny(serverCall.call.channel, userIds)) return msg("voice.othersNotes");
    }
    const listener = this.#listeners.get(sessionId);
    return listener && msg(`voice.${this.#explainSilence(listener)}`);
  }

  play(sessionId: string, tones: readonly Tone[]): void {
    const serverCall = this.#findServerCall(sessionId);
    if (!serverCall || tones.length === 0) return;
    serverCall.call.play(tones);
    serverCall.soundsUntil = tones.reduce((at, { ms }) => at + ms, this.#callParts.clock.now());
    this.#leaveAfter(IDLE_LIMIT, serverCall);
  }

  finish(sessionId: string): void {
    const serverCall = this.#findServerCall(sessionId);
    this.#listeners.delete(sessionId);
    if (!serverCall) return;
    serverCall.listener = undefined;
    // A relay ends with its whole tune, which may take longer than the bot would stay.
    const toPlay = serverCall.soundsUntil - this.#callParts.clock.now();
    this.#leaveAfter(Math.max(LINGER, toPlay + SECOND), serverCall);
  }

  /** The player has quit, so the bot leaves now if it only stayed for their finished game. */
  dismiss(guildId: string, userId: string): void {
    const serverCall = this.#serverCalls.get(guildId);
    if (serverCall?.userIds.includes(userId) && !serverCall.listener) this.#leave(serverCall);
  }

  connections(): number {
    return this.#serverCalls.size;
  }

  close(): void {
    this.#closed = true;
    this.#client.off(Events.VoiceStateUpdate, this.#onVoiceState);
    for (const serverCall of this.#serverCalls.values()) this.#leave(serverCall);
    this.#listeners.clear();
  }

  #findServerCall(sessionId: string): ServerCall | undefined {
    const guildId = this.#listeners.get(sessionId)?.guildId;
    const serverCall = guildId ? this.#serverCalls.get(guildId) : undefined;
    return serverCall?.listener?.sessionId === sessionId ? serverCall : undefined;
  }

  /** Looks at how things stand now, since the reason may have changed since the round began. */
  #explainSilence(listener: GameListener): Silence {
    if (listener.failure && listener.attemptsLeft === 0) return listener.failure;
    // This comes first, because nothing that the player does would bring them sound.
    if (this.#isBusy(listener)) return "busy";
    const channel = findChannel(this.#client, listener);
    return typeof channel === "string" ? channel : (listener.failure ?? "nextRound");
  }

  /** A game takes the call from another only if all of the other's players have moved on to it. */
  #isBusy({ sessionId, guildId, userIds }: GameListener): boolean {
    const holder = guildId === null ? undefined : this.#serverCalls.get(guildId)?.listener;
    if (!holder || holder.sessionId === sessionId) return false;
    return holder.userIds.some((id) => !userIds.includes(id));
  }

  #assign(channel: VoiceChannel, listener: GameListener): ServerCall {
    const previous = this.#serverCalls.get(channel.guildId);
    if (previous && previous.call.channel.id !== channel.id) this.#leave(previous);

    const serverCall = this.#serverCalls.get(channel.guildId) ?? this.#open(channel);
    serverCall.userIds = listener.userIds;
    serverCall.listener = listener;
    listener.failure = undefined;
    this.#leaveAfter(IDLE_LIMIT, serverCall);
    return serverCall;
  }

  #open(channel: VoiceChannel): ServerCall {
    const call = new Call(channel, this.#callParts, (failure) =>
      this.#onFailure(serverCall, failure),
    );
    const serverCall: ServerCall = { call, userIds: [], soundsUntil: 0 };
    this.#serverCalls.set(channel.guildId, serverCall);
    return serverCall;
  }

  #onFailure(serverCall: ServerCall, { silence, retry }: Failure): void {
    const { listener } = serverCall;
    if (listener) {
      listener.attemptsLeft = retry ? listener.attemptsLeft - 1 : 0;
      listener.failure = silence;
      this.#failed.set(listener.sessionId, listener);
    }
    this.#leave(serverCall);
  }

  readonly #onVoiceState = (_: VoiceState, { guild, id, channelId }: VoiceState): void => {
    const serverCall = this.#serverCalls.get(guild.id);
    if (!serverCall) return;
    const { call, userIds } = serverCall;
    if (id === this.#client.user?.id) call.botMoved(channelId);
    else if (userIds.includes(id) && !holdsAny(call.channel, userIds)) this.#leave(serverCall);
  };

  #leaveAfter(ms: number, serverCall: ServerCall): void {
    serverCall.cancelLeaving?.();
    serverCall.cancelLeaving = this.#callParts.clock.after(ms, () => this.#leave(serverCall));
  }

  #leave(serverCall: ServerCall): void {
    this.#serverCalls.delete(serverCall.call.channel.guildId);
    serverCall.cancelLeaving?.();
    serverCall.call.end();
  }
}
