import { SECOND } from "../lib/clock.ts";
import type { Request } from "./request.ts";

const MAX_PER_SECOND = 20;
// An interaction cannot be answered after 3 s, so one this far behind the newest is long dead.
const STALE_AFTER = 10 * SECOND;

/** Sorts out repeated events, dead ones and floods before they cost a query. */
export class InteractionFilter {
  private newest = 0;
  private rotatedAt = 0;
  // Two generations, so that forgetting costs nothing and no id goes before it is stale.
  private seen = new Set<string>();
  private seenBefore = new Set<string>();
  private arrivals = new Map<string, number[]>();
  private arrivalsBefore = new Map<string, number[]>();

  hasSeen(id: string): boolean {
    return this.seen.has(id) || this.seenBefore.has(id);
  }

  check({ id, at, player }: Request): "admit" | "ignore" | "too-fast" {
    this.advanceTo(at);
    if (at < this.newest - STALE_AFTER || this.hasSeen(id)) return "ignore";
    this.seen.add(id);

    const earlier = this.arrivals.get(player.id) ?? this.arrivalsBefore.get(player.id) ?? [];
    const lastSecond = earlier.filter((time) => time > at - SECOND).slice(-MAX_PER_SECOND);
    this.arrivals.set(player.id, [...lastSecond, at]);
    return lastSecond.length < MAX_PER_SECOND ? "admit" : "too-fast";
  }

  private advanceTo(at: number): void {
    this.newest = Math.max(this.newest, at);
    if (this.newest - this.rotatedAt <= STALE_AFTER) return;
    this.rotatedAt = this.newest;
    [this.seenBefore, this.seen] = [this.seen, new Set()];
    [this.arrivalsBefore, this.arrivals] = [this.arrivals, new Map()];
  }
}
