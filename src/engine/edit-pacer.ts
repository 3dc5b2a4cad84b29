import type { Clock } from "../lib/clock.ts";

/** Keeps a gap between the edits of each message, counted from when Discord answered the last. */
export class EditPacer {
  private readonly gaps = new Map<string, Promise<void>>();

  constructor(private readonly clock: Clock) {}

  /** Notes a request that changes the session's message. */
  note(id: string, sent: Promise<unknown>, gapMs: number): void {
    const gap: Promise<void> = sent
      .then(() => new Promise<void>((resolve) => this.clock.after(gapMs, resolve)))
      .then(() => void (this.gaps.get(id) === gap && this.gaps.delete(id)));
    this.gaps.set(id, gap);
  }

  /** Settles once the message may be edited, or rejects if the signal was aborted meanwhile. */
  async wait(id: string, signal: AbortSignal): Promise<void> {
    while (this.gaps.has(id) && !signal.aborted) await this.gaps.get(id);
    signal.throwIfAborted();
  }
}
