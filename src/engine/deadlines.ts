import { type Cancel, type Clock, SECOND } from "../lib/clock.ts";
import { type Shards, serves } from "../lib/shards.ts";
import type { Outages } from "./ports.ts";
import type { Session } from "./session.ts";

/** How long past a deadline the bot waits for a click that was made in time. */
const GRACE = 1 * SECOND;
/** An answer slower than this is Discord's stall, and the excess is not charged to the player. */
export const USUAL_ANSWER_MS = 250;
/** Even a brief outage this close to a deadline may have lost the click that would have met it. */
const LAST_MOMENTS = 6 * SECOND;

/** How a session's clock stands. */
export interface ClockReading {
  /** How much of the step's time is used. */
  elapsedMs: number;
  /** The time is up, and only the grace is left. */
  isOverdue: boolean;
  /** The step has a time limit that this process is not counting, as after a restart. */
  isInterrupted: boolean;
  /** The board is on another process's shard, so that process may be counting. */
  runsElsewhere: boolean;
}

export const NO_CLOCK: ClockReading = {
  elapsedMs: 0,
  isOverdue: false,
  isInterrupted: false,
  runsElsewhere: false,
};

interface Deadline {
  version: number;
  setAt: number;
  /** Known once Discord has accepted the board. */
  running?: { since: number; answerMs: number };
  /** Ends the wait in `run`. */
  cancel?(): void;
}

/** The clocks of timed steps. They live only in memory, so downtime never runs one out. */
export class Deadlines {
  private readonly deadlines = new Map<string, Deadline>();
  private readonly stalls: Stalls;

  constructor(
    private readonly clock: Clock,
    private readonly outages: Outages,
    private readonly shards: Shards,
  ) {
    this.stalls = new Stalls(clock);
  }

  /** Notes a stored step, in place of the session's last one. Its clock waits for `run`. */
  set({ id, version, timeoutMs }: Session): void {
    if (timeoutMs === undefined) {
      this.cancel(id);
      return;
    }
    this.deadlines.get(id)?.cancel?.();
    this.stalls.watch();
    this.deadlines.set(id, { version, setAt: this.clock.now() });
  }

  /**
   * Runs the clock from now, when Discord has accepted a board that took `answerMs` to send. Returns
   * the session's version if the time ran out, and "interrupted" if a click may have been lost.
   */
  async run(session: Session, answerMs: number): Promise<number | "cancelled" | "interrupted"> {
    const deadline = this.deadlines.get(session.id);
    if (deadline?.version !== session.version) return "cancelled";
    deadline.running = { since: this.clock.now(), answerMs };
    const { guildId } = session.board;
    let linkCheck: Promise<boolean> | undefined;
    await new Promise<void>((resolve) => {
      let cancelTimer = this.clock.after(session.timeoutMs ?? 0, () => {
        // The link is checked during the grace, so a good one delays no time-out.
        linkCheck = this.outages.checkLink(guildId);
        cancelTimer = this.clock.after(GRACE, resolve);
      });
      deadline.cancel = () => {
        cancelTimer();
        resolve();
      };
    });
    const isCurrent = (): boolean => this.deadlines.get(session.id) === deadline;
    const isLinkAlive = isCurrent() && (await linkCheck);
    if (!isCurrent()) return "cancelled";

    const lately = Math.max(deadline.setAt, this.clock.now() - LAST_MOMENTS);
    const mayHaveLostClick =
      !isLinkAlive ||
      this.wasOutForLong(guildId, deadline) ||
      this.stalls.wasStalled(lately) ||
      this.outages.wasDown(guildId, lately);
    return mayHaveLostClick ? "interrupted" : deadline.version;
  }

  /** Keeps the clock running for a session that was stored again with no new step. */
  carryOver(from: Session, to: Session): void {
    const deadline = this.deadlines.get(from.id);
    if (deadline?.version === from.version) deadline.version = to.version;
  }

  cancel(id: string): void {
    this.deadlines.get(id)?.cancel?.();
    this.deadlines.delete(id);
    if (this.deadlines.size === 0) this.stalls.unwatch();
  }

  read({ id, version, timeoutMs, board }: Session): ClockReading {
    if (timeoutMs === undefined) return NO_CLOCK;
    const deadline = this.deadlines.get(id);
    // Another process may have stored a later version, which makes this deadline void.
    if (deadline?.version !== version) {
      return {
        ...NO_CLOCK,
        isInterrupted: true,
        runsElsewhere: !serves(this.shards, board.guildId),
      };
    }
    if (this.wasOutForLong(board.guildId, deadline)) return { ...NO_CLOCK, isInterrupted: true };
    const now = this.clock.now();
    const { since, answerMs } = deadline.running ?? { since: now, answerMs: now - deadline.setAt };
    const elapsedMs = Math.min(answerMs, USUAL_ANSWER_MS) + now - since;
    return { ...NO_CLOCK, elapsedMs, isOverdue: now - since > timeoutMs };
  }

  private wasOutForLong(guildId: string | null, { setAt }: Deadline): boolean {
    return this.stalls.wasStalledForLong(setAt) || this.outages.wasDownForLong(guildId, setAt);
  }
}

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
