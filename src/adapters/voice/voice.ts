import { randomUUID } from "node:crypto";
import {
  type Client,
  Events,
  LimitedCollection,
  type VoiceChannel,
  type VoiceState,
} from "discord.js";
import type { Logger } from "pino";
import type { Tone } from "../../games/game.ts";
import { type Cancel, type Clock, MINUTE, SECOND } from "../../lib/clock.ts";
import { Call, type CallParts, type Failure } from "./call.ts";
import { findChannel } from "./channel.ts";
import { Recordings } from "./recordings.ts";
import { SILENCE, type Silence } from "./silence.ts";
import type { Listener, Speaker } from "./speaker.ts";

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
interface Audience extends Listener {
  silence?: Silence;
  attemptsLeft: number;
}

/** A server's one call, and whom it is for. */
interface Booking {
  call: Call;
  userId: string;
  /** Absent once the game is over, when the call is free for anyone. */
  audience?: Audience;
  cancelLeaving?: Cancel;
}

export async function createSpeaker(parts: SpeakerParts): Promise<Speaker> {
  return new VoiceSpeaker(parts);
}

/** Decides which game has each server's connection, and for how long. */
class VoiceSpeaker implements Speaker {
  readonly #client: Client;
  readonly #callParts: CallParts;
  readonly #audiences = new Map<string, Audience>();
  readonly #bookings = new Map<string, Booking>();
  /** A game that was only interrupted comes back, and must not get its attempts back with it. */
  readonly #failed = new LimitedCollection<string, Audience>({ maxSize: REMEMBERED_FAILURES });
  #closed = false;

  constructor({ client, clock, log, tones }: SpeakerParts) {
    this.#client = client;
    this.#callParts = { clock, log, recordings: new Recordings(tones), group: randomUUID() };
    client.on(Events.VoiceStateUpdate, this.#onVoiceState);
  }

  async join(listener: Listener): Promise<void> {
    if (this.#closed) return;
    const { sessionId } = listener;
    const known = this.#audiences.get(sessionId) ?? this.#failed.get(sessionId);
    const audience = known ?? { ...listener, attemptsLeft: MAX_ATTEMPTS };
    this.#audiences.set(sessionId, audience);
    if (audience.attemptsLeft === 0) return;

    const channel = findChannel(this.#client, audience);
    if (typeof channel === "string") {
      const booking = this.#bookingOf(sessionId);
      if (booking) this.#leave(booking);
      audience.silence = channel;
    } else if (this.#isBusy(channel.guildId, audience)) {
      audience.silence = "busy";
    } else {
      await this.#book(channel, audience).call.settled;
    }
  }

  silence(sessionId: string): string | undefined {
    const muted = this.#bookingOf(sessionId)?.call.channel.guild.members.me?.voice.serverMute;
    const reason = muted ? "muted" : this.#audiences.get(sessionId)?.silence;
    return reason && SILENCE[reason];
  }

  play(sessionId: string, tones: readonly Tone[]): void {
    const booking = this.#bookingOf(sessionId);
    if (!booking || tones.length === 0) return;
    booking.call.play(tones);
    this.#leaveAfter(IDLE_LIMIT, booking);
  }

  finish(sessionId: string): void {
    const booking = this.#bookingOf(sessionId);
    this.#audiences.delete(sessionId);
    if (!booking) return;
    booking.audience = undefined;
    this.#leaveAfter(LINGER, booking);
  }

  dismiss(guildId: string, userId: string): void {
    const booking = this.#bookings.get(guildId);
    if (booking?.userId === userId && !booking.audience) this.#leave(booking);
  }

  connections(): number {
    return this.#bookings.size;
  }

  close(): void {
    this.#closed = true;
    this.#client.off(Events.VoiceStateUpdate, this.#onVoiceState);
    for (const booking of this.#bookings.values()) this.#leave(booking);
    this.#audiences.clear();
  }

  #bookingOf(sessionId: string): Booking | undefined {
    const guildId = this.#audiences.get(sessionId)?.guildId;
    const booking = guildId ? this.#bookings.get(guildId) : undefined;
    return booking?.audience?.sessionId === sessionId ? booking : undefined;
  }

  #isBusy(guildId: string, { userId }: Audience): boolean {
    const holder = this.#bookings.get(guildId)?.audience;
    return holder !== undefined && holder.userId !== userId;
  }

  #book(channel: VoiceChannel, audience: Audience): Booking {
    const previous = this.#bookings.get(channel.guildId);
    if (previous?.audience) previous.audience.silence = "busy";
    if (previous && previous.call.channel.id !== channel.id) this.#leave(previous);

    const booking = this.#bookings.get(channel.guildId) ?? this.#open(channel, audience.userId);
    booking.userId = audience.userId;
    booking.audience = audience;
    audience.silence = undefined;
    this.#leaveAfter(IDLE_LIMIT, booking);
    return booking;
  }

  #open(channel: VoiceChannel, userId: string): Booking {
    const call = new Call(channel, this.#callParts, (failure) => this.#onFailure(booking, failure));
    const booking: Booking = { call, userId };
    this.#bookings.set(channel.guildId, booking);
    return booking;
  }

  #onFailure(booking: Booking, { silence, retry }: Failure): void {
    const { audience } = booking;
    if (audience) {
      audience.attemptsLeft = retry ? audience.attemptsLeft - 1 : 0;
      this.#failed.set(audience.sessionId, audience);
    }
    this.#leave(booking, silence);
  }

  readonly #onVoiceState = (_: VoiceState, { guild, id, channelId }: VoiceState): void => {
    const booking = this.#bookings.get(guild.id);
    if (!booking) return;
    if (id === this.#client.user?.id) {
      booking.call.botMoved(channelId);
    } else if (id === booking.userId && channelId !== booking.call.channel.id) {
      this.#leave(booking, channelId ? "moved" : "notInVoice");
    }
  };

  #leaveAfter(ms: number, booking: Booking): void {
    booking.cancelLeaving?.();
    booking.cancelLeaving = this.#callParts.clock.after(ms, () => this.#leave(booking));
  }

  #leave(booking: Booking, silence?: Silence): void {
    this.#bookings.delete(booking.call.channel.guildId);
    booking.cancelLeaving?.();
    booking.call.end();
    if (booking.audience && silence) booking.audience.silence = silence;
  }
}
