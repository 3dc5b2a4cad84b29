import type { Frame } from "../games/rules.ts";
import { type Clock, SECOND, sleep } from "../lib/clock.ts";
import { USUAL_ANSWER_MS } from "./deadlines.ts";
import type { Delivery, Throttled } from "./ports.ts";

/** How long the first frame may be held while the bot joins a voice channel. */
const MAX_SOUND_WAIT = 2 * SECOND;
/** Jitter up to this leaves the pace of the frames alone. */
const USUAL_JITTER_MS = 100;

/** Where frames go. */
export interface FrameOutput {
  /** Sends the board with this frame on it, or with none. */
  send(frame: Frame | undefined): Promise<Delivery | Throttled>;
  playTones(frame: Frame): void;
  /** Settles once there is sound, or once it is clear that there will be none. */
  soundReady?: Promise<void>;
  /** The game has a lighter way to show its frames, so a throttled frame ends these. */
  canAdapt: boolean;
}

/** Sends frames at their pace. When the signal is aborted, every method rejects with its reason. */
export class FramePlayer {
  constructor(
    private readonly output: FrameOutput,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {}

  /** Keeps one edit in flight and never catches up, so a late frame still gets its whole time. */
  async play(frames: readonly Frame[]): Promise<Delivery | "throttled"> {
    const { output, clock } = this;
    const soundDeadline = clock.now() + MAX_SOUND_WAIT;
    let quickest = Number.POSITIVE_INFINITY;
    for (const [index, frame] of frames.entries()) {
      const sentAt = clock.now();
      output.playTones(frame);
      const delivery = await (output.canAdapt ? this.sendOnce(frame) : this.send(frame));
      // The wait may be most of a minute, and meanwhile the answer to a click can show the lighter step.
      if (typeof delivery !== "string") return "throttled";
      if (delivery !== "accepted") return delivery;

      const took = clock.now() - sentAt;
      quickest = Math.min(quickest, took);
      const stall = Math.max(0, took - Math.min(quickest + USUAL_JITTER_MS, USUAL_ANSWER_MS));
      await this.pause(frame.ms + stall - took);
      if (index === 0) await this.waitForSound(soundDeadline - clock.now());
    }
    return "accepted";
  }

  /** Sends one frame, and waits out any rate limit. */
  async send(frame?: Frame): Promise<Delivery> {
    for (;;) {
      const outcome = await this.sendOnce(frame);
      if (typeof outcome === "string") return outcome;
      await this.pause(outcome.retryAfter);
    }
  }

  private async sendOnce(frame: Frame | undefined): Promise<Delivery | Throttled> {
    const outcome = await this.output.send(frame);
    this.signal.throwIfAborted();
    return outcome;
  }

  private async pause(ms: number): Promise<void> {
    if (ms > 0) await sleep(this.clock, ms, this.signal);
  }

  private async waitForSound(ms: number): Promise<void> {
    const { soundReady } = this.output;
    if (!soundReady || ms <= 0) return;
    const done = new AbortController();
    const limit = sleep(this.clock, ms, AbortSignal.any([this.signal, done.signal]));
    await Promise.race([soundReady, limit]).finally(() => done.abort());
    this.signal.throwIfAborted();
  }
}
