import { type Cancel, type Clock, SECOND } from "../lib/clock.ts";

/** How fast a host's clock may gain on Discord's. Under WSL2 it has been measured 7% fast. */
const MAX_DRIFT = 0.1;
/** An ordinary clock that nothing synchronises gains no faster than this. */
const MIN_DRIFT = 0.0002;
/** A clock's rate varies, so twice its mean gain is allowed for. */
const DRIFT_MARGIN = 2;
/** Differences up to this are the network's jitter, and following them would shake the games' clocks. */
const JITTER_MS = 250;
/** A Date header has whole seconds, and has crossed the network. A first event may be as late. */
const TOLERANCE = 2 * SECOND;
/** When every event has looked late for this long, the host's clock may have changed its rate. */
const RELEARN_AFTER = 15 * SECOND;

/** How far Discord's time was ahead of the host's, at the host's time `at`. */
interface Sample {
  offset: number;
  at: number;
}

/**
 * Discord's time. It runs on the host's monotonic clock, and takes its distance from that from the
 * ids of events. So countdowns and dates are right even if the host's clock is wrong or runs fast.
 */
export class DiscordClock implements Clock {
  private offset = 0;
  /** The latest event that was not delayed. */
  private latest: Sample;
  /** The sample from which the host's gain is measured. */
  private first?: Sample;
  /** The host may gain this many milliseconds in each one. It falls as the clock proves steady. */
  private drift = MAX_DRIFT;
  private lateSince?: number;

  constructor(private readonly host: Clock) {
    this.latest = { offset: -TOLERANCE, at: host.now() };
  }

  now(): number {
    return this.host.now() + this.offset;
  }

  after(ms: number, task: () => void): Cancel {
    return this.host.after(ms, task);
  }

  /** Sets the time at the start, before any event has come. */
  noteDateHeader(header: string | null): void {
    const at = this.host.now();
    const offset = Date.parse(header ?? "") - at;
    if (this.first || Number.isNaN(offset)) return;
    if (Math.abs(offset) > TOLERANCE) this.offset = offset;
    this.latest = { offset: this.offset - TOLERANCE, at };
  }

  /**
   * `madeAt` is when Discord made an event that has just arrived. An event that looks late sets the
   * clock back only if the host can have gained that much. Otherwise the event was delayed.
   */
  noteEvent(madeAt: number): void {
    const at = this.host.now();
    const sample = { offset: madeAt - at, at };
    const delay = this.latest.offset - this.drift * (at - this.latest.at) - sample.offset;
    if (delay <= 0) this.adopt(sample);
    this.lateSince = delay > JITTER_MS ? (this.lateSince ?? at) : undefined;
    if (at - (this.lateSince ?? at) > RELEARN_AFTER) {
      this.first = undefined;
      this.drift = MAX_DRIFT;
    }
  }

  private adopt(sample: Sample): void {
    // A host that has slept has lost time, which would hide any gain.
    if (!this.first || sample.offset > this.first.offset + JITTER_MS) this.first = sample;
    const gain = (this.first.offset + TOLERANCE - sample.offset) / (sample.at - this.first.at);
    this.drift = Math.min(MAX_DRIFT, Math.max(MIN_DRIFT, DRIFT_MARGIN * gain));
    this.latest = sample;
    if (Math.abs(sample.offset - this.offset) > JITTER_MS) this.offset = Math.round(sample.offset);
  }
}
