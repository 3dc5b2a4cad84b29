import { GatewayCloseCodes } from "discord-api-types/v10";
import { type Clock, DAY, MINUTE, SECOND } from "../../../src/lib/clock.ts";
import type { Faults, GatewayEvent } from "../base/faults.ts";
import type { Network } from "../base/network.ts";
import { Quota } from "../base/quota.ts";
import type { Link, Session } from "./session.ts";

export const IDENTIFIES_A_DAY = 1000;
const IDENTIFY_WINDOW = 5 * SECOND;
const RESUME_WINDOW = 3 * MINUTE;

export interface Drop {
  /** Whether the session may go on, with the missed events replayed. True by default. */
  resumable?: boolean;
  /** The shard to disconnect. By default, all are disconnected. */
  shardId?: number;
}

/**
 * "queued" means that a dropped session gets the event if it resumes. "disturbed" means that an
 * injected fault changed its delivery.
 */
export type Dispatched = "sent" | "queued" | "disturbed" | "no-session";

interface Dependencies {
  clock: Clock;
  faults: Faults;
  network: Network;
  /** Called when a session opens, drops, resumes or ends. */
  onChange(): void;
}

/** The bot's gateway sessions, and which of them each event goes to. */
export class Shards {
  readonly #dependencies: Dependencies;
  readonly #sessions = new Map<string, Session>();
  readonly #identifies: Quota;
  readonly #identifiedAt = new Map<number, number>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.#identifies = new Quota(dependencies.clock, IDENTIFIES_A_DAY, DAY);
  }

  get connected(): Session[] {
    return [...this.#sessions.values()].filter((session) => session.link);
  }

  get identifiesLeft(): number {
    return this.#identifies.left;
  }

  /** Shards whose ids leave the same remainder may identify once in five seconds between them. */
  takeTurn(shardId: number, maxConcurrency: number): boolean {
    const [key, now] = [shardId % maxConcurrency, this.#dependencies.clock.now()];
    if (now - (this.#identifiedAt.get(key) ?? 0) < IDENTIFY_WINDOW) return false;
    this.#identifiedAt.set(key, now);
    return true;
  }

  open(session: Session): void {
    // A bot that identifies anew has given up the session that it lost.
    for (const old of this.#sessions.values()) {
      if (!old.link && old.shardId === session.shardId) this.end(old);
    }
    this.#identifies.take();
    this.#sessions.set(session.id, session);
  }

  find(sessionId: string): Session | undefined {
    this.#endAbandoned();
    return this.#sessions.get(sessionId);
  }

  attach(session: Session, link: Link): void {
    session.link = link;
    this.#dependencies.onChange();
  }

  detach(session: Session): void {
    session.link = undefined;
    session.droppedAt = this.#dependencies.clock.now();
    this.#dependencies.onChange();
  }

  end(session: Session): void {
    this.#sessions.delete(session.id);
    session.end();
    this.#dependencies.onChange();
  }

  drop({ resumable = true, shardId }: Drop): void {
    for (const session of this.#sessions.values()) {
      if (shardId !== undefined && session.shardId !== shardId) continue;
      if (resumable) session.link?.close(GatewayCloseCodes.UnknownError, "Unknown error.");
      else session.link?.close(GatewayCloseCodes.SessionTimedOut, "Session timed out.");
      if (resumable) this.detach(session);
      else this.end(session);
    }
  }

  listeners(guildId: string | undefined, intent: number): Session[] {
    this.#endAbandoned();
    return [...this.#sessions.values()].filter((it) => it.wants(intent) && it.covers(guildId));
  }

  dispatch(event: GatewayEvent, guildId: string | undefined, intent: number): Dispatched {
    const sessions = this.listeners(guildId, intent);
    if (sessions.length === 0) return "no-session";
    const json = JSON.stringify(event.data);
    const deliver = (): void => {
      for (const session of sessions) session.dispatch(event.name, json);
    };
    const deliveries = this.#dependencies.faults.event?.(event);
    for (const delay of deliveries ?? [0]) {
      if (delay === 0) deliver();
      else this.#dependencies.network.delay(delay, deliver);
    }
    if (!sessions.some((session) => session.link)) return "queued";
    return deliveries ? "disturbed" : "sent";
  }

  #endAbandoned(): void {
    for (const session of this.#sessions.values()) {
      const gone =
        !session.link && this.#dependencies.clock.now() - session.droppedAt > RESUME_WINDOW;
      if (gone) this.end(session);
    }
  }
}
