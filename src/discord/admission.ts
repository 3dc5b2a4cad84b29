import { EventEmitter } from "node:events";
import { performance } from "node:perf_hooks";
import { LRUCache } from "lru-cache";
import type { Outages } from "../engine/ports.ts";
import { SECOND } from "../lib/clock.ts";
import type { Ban } from "./ban.ts";
import type { DiscordClock } from "./clock.ts";
import { MAX_CONNECTIONS } from "./http.ts";
import type { Request } from "./request.ts";

/** Discord allows 3 s. The rest is for the handler, the network and the error of our clock. */
const MAX_AGE = 2300;

// The lower limits are for everything but moves, so that games under way keep their share.
const MAX_AGE_OVERLOADED = { move: SECOND, other: 500 };
// A request that finds every connection taken waits for one, and two such turns still fit in 3 s.
const MAX_PENDING = { move: 3 * MAX_CONNECTIONS, other: 2 * MAX_CONNECTIONS };

/** An interaction older than this has waited in a backlog, the bot's or Discord's. */
const DELAYED_MS = 400;
/** So many delayed interactions in a row are a backlog, and fewer are one player's bad luck. */
const BACKLOG = 5;
/** The load is judged anew after each period of this length. */
const PERIOD_MS = 500;
const SATURATED = 0.9;
/** A burst that is worked off within this time, as at a daily's start, is answered whole. */
const OVERLOADED_AFTER = 6 * SECOND;

/** So many new interactions take the event loop about a tenth of a second. */
export const MAX_PER_TURN = 32;

export const SHED_REASONS = ["late", "overload", "ban"] as const;
export type ShedReason = (typeof SHED_REASONS)[number];

/** Returns the share of the time for which the event loop was busy since the last call. */
export type BusyMeter = () => number;

/**
 * Decides which interactions are dropped unanswered and unapplied. Dropping one costs a small part
 * of handling it, so a backlog shrinks and the rest are answered in time.
 */
export class Admission {
  readonly events = new EventEmitter<{ shed: [reason: ShedReason] }>();
  private isOverloaded = false;
  private periodStart = 0;
  private copedAt = 0;
  private delayedInPeriod = 0;
  private delayedInARow = 0;
  private backlogSeenAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly clock: DiscordClock,
    private readonly ban: Ban,
    private readonly busy: BusyMeter = eventLoopMeter(),
  ) {}

  /** `pending` counts the handlers and requests under way. Returns a reason to drop it, if any. */
  check(madeAt: number, kind: "move" | "other", pending: number): ShedReason | undefined {
    // A lasting backlog of our own would set the clock back, and so hide itself.
    if (!this.isOverloaded) this.clock.noteEvent(madeAt);
    const now = this.clock.now();
    const age = now - madeAt;
    this.noteAge(age, now);
    if (this.ban.isPausing) return "ban";
    if (age > MAX_AGE) return "late";
    const isTooOld = this.isOverloaded && age > MAX_AGE_OVERLOADED[kind];
    return isTooOld || pending >= MAX_PENDING[kind] ? "overload" : undefined;
  }

  /** Adds to the gateway's outages the times when a click may have been waiting unread, or banned. */
  extend(gateway: Outages): Outages {
    return {
      checkLink: (guildId) => gateway.checkLink(guildId),
      wasDown: (guildId, since) => this.backlogSeenAt > since || gateway.wasDown(guildId, since),
      wasDownForLong: (guildId, since) =>
        this.ban.lastFeltAt > since || gateway.wasDownForLong(guildId, since),
    };
  }

  private noteAge(age: number, now: number): void {
    if (Math.abs(now - this.periodStart) >= PERIOD_MS) {
      // Delays beside an idle event loop are Discord's, and dropping more would not cure them.
      if (this.busy() < SATURATED || this.delayedInPeriod < BACKLOG) this.copedAt = now;
      this.isOverloaded = now - this.copedAt >= OVERLOADED_AFTER;
      this.periodStart = now;
      this.delayedInPeriod = 0;
    }
    if (age <= DELAYED_MS) this.delayedInARow = 0;
    else {
      this.delayedInPeriod++;
      if (++this.delayedInARow >= BACKLOG) this.backlogSeenAt = now;
    }
  }
}

/**
 * Passes items on in order, but only a few in each turn of the event loop. An answer needs several
 * turns, so if one turn took in a whole burst, even its first interaction would be answered late.
 */
export function spreadOverTurns<Item>(receive: (item: Item) => void): (item: Item) => void {
  const waiting: Item[] = [];
  let taken = 0;
  const take = (item: Item): void => {
    if (taken++ === 0) setImmediate(nextTurn);
    receive(item);
  };
  const nextTurn = (): void => {
    taken = 0;
    for (const item of waiting.splice(0, MAX_PER_TURN)) take(item);
  };
  return (item) => (taken < MAX_PER_TURN ? take(item) : void waiting.push(item));
}

function eventLoopMeter(): BusyMeter {
  let before = performance.eventLoopUtilization();
  return () => {
    const now = performance.eventLoopUtilization();
    const { utilization } = performance.eventLoopUtilization(now, before);
    before = now;
    return utilization;
  };
}

const MAX_PER_SECOND = 20;
// An interaction cannot be answered after 3 s, so one this far behind the newest is long dead.
const STALE_AFTER = 10 * SECOND;
// Both hold several seconds of the most that a process can take. An older repeat is dropped as late.
const REMEMBERED_INTERACTIONS = 16_384;
const REMEMBERED_PLAYERS = 4096;

/** Sorts out repeated events, dead ones and floods before they cost a query. */
export class InteractionFilter {
  private newest = 0;
  private readonly seen = new LRUCache<string, true>({ max: REMEMBERED_INTERACTIONS });
  /** When each player made their latest interactions. */
  private readonly arrivals = new LRUCache<string, number[]>({ max: REMEMBERED_PLAYERS });

  hasSeen(id: string): boolean {
    return this.seen.has(id);
  }

  check({ id, at, player }: Request): "admit" | "ignore" | "too-fast" {
    this.newest = Math.max(this.newest, at);
    if (at < this.newest - STALE_AFTER || this.hasSeen(id)) return "ignore";
    this.seen.set(id, true);

    const earlier = this.arrivals.get(player.id) ?? [];
    const lastSecond = earlier.filter((time) => time > at - SECOND).slice(-MAX_PER_SECOND);
    this.arrivals.set(player.id, [...lastSecond, at]);
    return lastSecond.length < MAX_PER_SECOND ? "admit" : "too-fast";
  }
}
