import { randomUUID } from "node:crypto";
import { GatewayOpcodes } from "discord-api-types/v10";
import { Recent } from "../base/recent.ts";
import { shardOf } from "../base/snowflakes.ts";

/** The intent of events that every session receives. */
export const NO_INTENT = 0;
const REPLAYABLE_EVENTS = 2000;

export interface Link {
  send(text: string): void;
  close(code: number, reason: string): void;
}

/** One shard's stream of events, which outlives a dropped connection. */
export class Session {
  readonly id = randomUUID().replaceAll("-", "");
  readonly shardId: number;
  readonly shardCount: number;
  link: Link | undefined;
  /** When the connection was lost, on the local Discord's clock. */
  droppedAt = 0;
  readonly #intents: number;
  readonly #sent = new Recent<string>(REPLAYABLE_EVENTS);
  readonly #onEnd: (session: Session) => void;
  #sequence = 0;

  constructor(shard: [number, number], intents: number, onEnd: (session: Session) => void) {
    [this.shardId, this.shardCount] = shard;
    this.#intents = intents;
    this.#onEnd = onEnd;
  }

  get sequence(): number {
    return this.#sequence;
  }

  covers(guildId: string | undefined): boolean {
    return shardOf(guildId, this.shardCount) === this.shardId;
  }

  wants(intent: number): boolean {
    return (this.#intents & intent) === intent;
  }

  dispatch(name: string, json: string): void {
    const text = `{"op":${GatewayOpcodes.Dispatch},"s":${++this.#sequence},"t":"${name}","d":${json}}`;
    this.#sent.add(text);
    this.link?.send(text);
  }

  /**
   * The events to replay after a resume. Undefined if the sequence number is too old or too high.
   */
  eventsAfter(sequence: number): string[] | undefined {
    const missed = this.#sequence - sequence;
    const sent = this.#sent.list();
    return missed < 0 || missed > sent.length ? undefined : sent.slice(sent.length - missed);
  }

  end(): void {
    this.link = undefined;
    this.#onEnd(this);
  }
}
