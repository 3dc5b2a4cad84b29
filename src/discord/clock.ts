import type { Cancel, Clock } from "../lib/clock.ts";
import { SECOND } from "../lib/clock.ts";

/** An event that was delayed reads as an earlier time, so the least delayed of this span counts. */
const WINDOW = 30 * SECOND;
/** How fast an unsynchronised host's clock may gain on Discord's. */
const MAX_DRIFT = 0.0002;
/** Differences up to this are the network's jitter, and following them would shake the games' clocks. */
const JITTER_MS = 250;
/** A Date header has whole seconds, and has crossed the network. */
const HEADER_TOLERANCE = 2 * SECOND;

interface Sample {
  offset: number;
  since: number;
}

/**
 * Discord's time. It runs on the host's monotonic clock, and takes its distance from that from the
 * ids of events. So countdowns and dates are right even if the host's clock is wrong.
 */
export class DiscordClock implements Clock {
  private offset = 0;
  private current?: Sample;
  private previous?: Sample;

  constructor(private readonly host: Clock) {}

  now(): number {
    return this.host.now() + this.offset;
  }

  after(ms: number, task: () => void): Cancel {
    return this.host.after(ms, task);
  }

  /** Sets the time at the start, before any event has come. */
  noteDateHeader(header: string | null): void {
    const offset = Date.parse(header ?? "") - this.host.now();
    if (!this.current && Math.abs(offset) > HEADER_TOLERANCE) this.offset = offset;
  }

  /** `madeAt` is when Discord made an event that has just arrived. */
  noteEvent(madeAt: number): void {
    const now = this.host.now();
    if (!this.current || now - this.current.since > WINDOW) {
      // The time so far counts as a sample, so that one delayed first event cannot set the clock back.
      this.previous = this.current ?? { offset: this.offset - HEADER_TOLERANCE, since: now };
      this.current = { offset: madeAt - now, since: now };
    }
    const { current, previous = current } = this;
    current.offset = Math.max(current.offset, madeAt - now);
    const estimate = Math.max(current.offset, previous.offset - MAX_DRIFT * (now - previous.since));
    if (Math.abs(estimate - this.offset) > JITTER_MS) this.offset = Math.round(estimate);
  }
}
