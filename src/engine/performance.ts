import type { Delivery, Throttled } from "../adapters/discord/sender.ts";
import type { Frame, Step } from "../games/game.ts";
import { type Cancel, type Clock, SECOND } from "../lib/clock.ts";

/** How long past a deadline we listen for a click that was made in time. */
const GRACE = 1 * SECOND;
const SOUND_PATIENCE = 2 * SECOND;
/** An answer slower than this is a stall, and the excess is not charged to the player's clock. */
const USUAL_ANSWER_MS = 250;
/** Jitter up to this leaves a show's pace alone. */
const USUAL_JITTER_MS = 100;

/** What a performance needs from its stage. */
export interface Wings {
  /** Sends the board as it looks now. */
  send(): Promise<Delivery | Throttled>;
  play(frame: Frame): void;
  /** Settles once there is sound, or will be none. */
  soundReady?: Promise<void>;
}

export type Curtain = "rested" | "expired" | "throttled" | "gone" | "failed";

/**
 * One step carried out in time: its show, frame by frame, then the board at rest, then the wait for
 * a click. Once stopped, it never settles.
 */
export class Performance {
  /** The frame now up, during a show. */
  cue: unknown;
  private restSentAt?: number;
  private restingAt?: number;
  private stopped = false;
  private cancelTimer?: Cancel;

  constructor(
    private readonly step: Step<unknown>,
    private readonly clock: Clock,
    /** Whether a throttled show should end, so that the game can choose a lighter one. */
    private readonly canAdapt: boolean,
  ) {}

  get isShowing(): boolean {
    return this.restSentAt === undefined;
  }

  /** How much of the step's wait is used up. */
  get elapsed(): number {
    const now = this.clock.now();
    const sentAt = this.restSentAt ?? now;
    const restingAt = this.restingAt ?? now;
    return Math.min(restingAt - sentAt, USUAL_ANSWER_MS) + (now - restingAt);
  }

  /** Whether only the grace is left. */
  get isOverdue(): boolean {
    const { wait } = this.step;
    if (wait === undefined || this.restingAt === undefined) return false;
    return this.clock.now() > this.restingAt + wait;
  }

  async run(wings: Wings): Promise<Curtain> {
    const cut = this.step.show ? await this.show(this.step.show, wings) : undefined;
    if (cut) return cut;

    this.cue = undefined;
    this.restSentAt = this.clock.now();
    const delivery = await this.insist(wings);
    if (delivery !== "accepted") return delivery;
    if (this.step.wait === undefined) return "rested";

    this.restingAt = this.clock.now();
    await this.pause(this.step.wait + GRACE);
    return "expired";
  }

  stop(): void {
    this.stopped = true;
    this.cancelTimer?.();
  }

  /** Keeps one edit in flight and never catches up: a late frame still gets its whole time. */
  private async show(frames: readonly Frame[], wings: Wings): Promise<Curtain | undefined> {
    const soundDeadline = this.clock.now() + SOUND_PATIENCE;
    let quickest = Number.POSITIVE_INFINITY;
    for (const [index, frame] of frames.entries()) {
      const sentAt = this.clock.now();
      this.cue = frame.cue;
      wings.play(frame);
      const delivery = await (this.canAdapt ? this.attempt(wings) : this.insist(wings));
      if (delivery !== "accepted") return delivery;

      const took = this.clock.now() - sentAt;
      quickest = Math.min(quickest, took);
      const stall = Math.max(0, took - Math.min(quickest + USUAL_JITTER_MS, USUAL_ANSWER_MS));
      await this.pause(frame.ms + stall - took);
      if (index === 0 && wings.soundReady) {
        await this.pause(soundDeadline - this.clock.now(), wings.soundReady);
      }
    }
    return undefined;
  }

  /** Sends once. If that is throttled, returns when sending is allowed again. */
  private async attempt(wings: Wings): Promise<Delivery | "throttled"> {
    const outcome = await wings.send();
    const accepted = typeof outcome === "string";
    await this.pause(accepted ? 0 : outcome.retryAfter);
    return accepted ? outcome : "throttled";
  }

  private async insist(wings: Wings): Promise<Delivery> {
    for (;;) {
      const outcome = await this.attempt(wings);
      if (outcome !== "throttled") return outcome;
    }
  }

  /** Every wait comes through here, so that `stop` ends the performance wherever it is. */
  private pause(ms: number, orUntil?: Promise<void>): Promise<void> {
    return new Promise((resolve) => {
      if (this.stopped) return;
      if (ms <= 0) return resolve();
      const cancel = this.clock.after(ms, resolve);
      this.cancelTimer = cancel;
      void orUntil?.then(() => {
        cancel();
        if (!this.stopped) resolve();
      });
    });
  }
}
