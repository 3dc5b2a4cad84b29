import { GatewayCloseCodes } from "discord-api-types/v10";
import { DAY, MINUTE } from "../../../src/lib/clock.ts";
import type { GatewayEvent } from "../faults.ts";
import type { Hub } from "../hub.ts";
import { Quota } from "../quota.ts";
import type { Link, Session } from "./session.ts";

export const IDENTIFIES_A_DAY = 1000;
const RESUME_WINDOW = 3 * MINUTE;

export interface Drop {
  /** Whether the session may go on, with the missed events replayed. True by default. */
  resumable?: boolean;
  /** Every shard by default. */
  shardId?: number;
}

/** "queued": a dropped session will get it if it resumes. "disturbed": a fault interfered. */
export type Dispatched = "sent" | "queued" | "disturbed" | "no-session";

type Needs = Pick<Hub, "clock" | "events" | "faults" | "network">;

/** The bot's gateway sessions, and which of them each event goes to. */
export class Shards {
  readonly #hub: Needs;
  readonly #sessions = new Map<string, Session>();
  readonly #identifies: Quota;

  constructor(hub: Needs) {
    this.#hub = hub;
    this.#identifies = new Quota(hub.clock, IDENTIFIES_A_DAY, DAY);
  }

  get connected(): Session[] {
    return [...this.#sessions.values()].filter((session) => session.link);
  }

  get identifiesLeft(): number {
    return this.#identifies.left;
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
    this.#hub.events.emit("connection");
  }

  detach(session: Session): void {
    session.link = undefined;
    session.droppedAt = this.#hub.clock.now();
    this.#hub.events.emit("connection");
  }

  end(session: Session): void {
    this.#sessions.delete(session.id);
    session.end();
    this.#hub.events.emit("connection");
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
    const deliveries = this.#hub.faults.event?.(event);
    for (const delay of deliveries ?? [0]) {
      if (delay === 0) deliver();
      else this.#hub.network.detour(delay, deliver);
    }
    if (!sessions.some((session) => session.link)) return "queued";
    return deliveries ? "disturbed" : "sent";
  }

  #endAbandoned(): void {
    for (const session of this.#sessions.values()) {
      const gone = !session.link && this.#hub.clock.now() - session.droppedAt > RESUME_WINDOW;
      if (gone) this.end(session);
    }
  }
}
