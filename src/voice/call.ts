import type { VoiceChannel } from "discord.js";
import type { Logger } from "pino";
import type { Tone } from "../games/rules.ts";
import { type Cancel, type Clock, SECOND } from "../lib/clock.ts";
import type { Silence } from "./channel.ts";
import type { Connection } from "./connection.ts";
import type { Recordings } from "./recordings.ts";

const CONNECT_TIMEOUT = 10 * SECOND;

export interface Failure {
  silence: Silence;
  /** Whether a later round of the same game may try again. */
  retry: boolean;
}

const KICKED: Failure = { silence: "disconnected", retry: false };
const REFUSED: Failure = { silence: "refused", retry: false };
const DROPPED: Failure = { silence: "refused", retry: true };
const UNANSWERED: Failure = { silence: "unanswered", retry: true };

/** The voice server's close codes after which another attempt is forbidden or pointless. */
const FINAL_CLOSE_CODES: Readonly<Record<number, Failure>> = {
  4014: KICKED, // disconnected
  4017: REFUSED, // DAVE required
  4021: REFUSED, // rate limited
  4022: KICKED, // call terminated
};

export interface CallParts {
  clock: Clock;
  log: Logger;
  recordings: Recordings;
  /** Keeps this bot's connections apart from another's in the same process. */
  group: string;
}

/** The bot's stay in one voice channel, from asking to join until it leaves or is removed. */
export class Call {
  readonly channel: VoiceChannel;
  /** Settles when the call is first audible, or over. */
  readonly settled: Promise<void>;
  readonly #parts: CallParts;
  readonly #onFailure: (failure: Failure) => void;
  #settle: () => void = () => {};
  #connection: Connection | undefined;
  #cancelTimeout: Cancel | undefined;
  #hasJoined = false;
  #audible = false;
  #over = false;

  constructor(channel: VoiceChannel, parts: CallParts, onFailure: (failure: Failure) => void) {
    this.channel = channel;
    this.#parts = parts;
    this.#onFailure = onFailure;
    this.settled = new Promise((resolve) => {
      this.#settle = resolve;
    });
    this.#awaitSound();
    this.#connect().catch((error: unknown) => {
      parts.log.error({ err: error, guildId: channel.guildId }, "Could not start voice");
      this.#fail(REFUSED);
    });
  }

  /** A note that cannot be heard now is dropped: late, it would belong to the wrong light. */
  play(tones: readonly Tone[]): void {
    if (this.#audible) this.#connection?.play(this.#parts.recordings.packets(tones));
  }

  /** Discord says that the bot is now in this channel, or in none. */
  botMoved(channelId: string | null): void {
    // Until the bot has joined, any other update is about its leaving the previous call.
    if (channelId === this.channel.id) this.#hasJoined = true;
    else if (this.#hasJoined) this.#fail(KICKED);
  }

  end(): void {
    if (this.#over) return;
    this.#over = true;
    this.#audible = false;
    this.#cancelTimeout?.();
    this.#connection?.close();
    this.#settle();
  }

  async #connect(): Promise<void> {
    const { log, recordings, group } = this.#parts;
    // Loaded on first use, so that a bot that no one listens to carries no voice library.
    const [{ Connection }] = await Promise.all([import("./connection.ts"), recordings.prepare()]);
    if (this.#over) return;
    this.#connection = new Connection(this.channel, group, {
      audible: () => this.#becomeAudible(),
      interrupted: () => this.#awaitSound(),
      lost: (code) => this.#fail((code && FINAL_CLOSE_CODES[code]) || DROPPED, code),
      error: (err) => log.warn({ err, guildId: this.channel.guildId }, "Voice connection error"),
    });
  }

  #awaitSound(): void {
    if (this.#over) return;
    this.#audible = false;
    this.#cancelTimeout?.();
    this.#cancelTimeout = this.#parts.clock.after(CONNECT_TIMEOUT, () => this.#fail(UNANSWERED));
  }

  #becomeAudible(): void {
    this.#audible = !this.#over;
    this.#cancelTimeout?.();
    this.#settle();
  }

  #fail(failure: Failure, closeCode?: number): void {
    if (this.#over) return;
    const { guildId } = this.channel;
    this.#parts.log.info({ guildId, closeCode, reason: failure.silence }, "Voice connection lost");
    this.end();
    this.#onFailure(failure);
  }
}
