import { type Cancel, type Clock, SECOND } from "../lib/clock.ts";

const HEARTBEAT_MS = 250;
/** A gap this long can use up a deadline's grace before a waiting click is read. */
const BRIEF_STALL_MS = 750;
/** A click made at the start of a gap this long may never be answered. */
const LONG_STALL_MS = 2 * SECOND;

/** Notices, from the gaps in a heartbeat, when this process was frozen or blocked. */
export class Stalls {
  private heartbeat?: Cancel;
  private aliveAt = 0;
  private lastEndedAt = Number.NEGATIVE_INFINITY;
  private lastLongEndedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly clock: Clock) {}

  watch(): void {
    this.noteAlive();
    this.heartbeat ??= this.clock.after(HEARTBEAT_MS, this.beat);
  }

  unwatch(): void {
    this.heartbeat?.();
    this.heartbeat = undefined;
  }

  wasStalled(since: number): boolean {
    this.noteAlive();
    return this.lastEndedAt > since;
  }

  wasStalledForLong(since: number): boolean {
    this.noteAlive();
    return this.lastLongEndedAt > since;
  }

  private readonly beat = (): void => {
    this.noteAlive();
    this.heartbeat = this.clock.after(HEARTBEAT_MS, this.beat);
  };

  /** Every method calls this, because after a stall any of them may run before the heartbeat. */
  private noteAlive(): void {
    const now = this.clock.now();
    const gap = this.heartbeat ? now - this.aliveAt : 0;
    if (gap > BRIEF_STALL_MS) this.lastEndedAt = now;
    if (gap > LONG_STALL_MS) this.lastLongEndedAt = now;
    this.aliveAt = now;
  }
}
