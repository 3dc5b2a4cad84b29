import type { Clock } from "../../src/lib/clock.ts";

/** A clock that moves only when told to. */
export class HandClock implements Clock {
  #timers = new Set<{ due: number; task: () => void }>();

  constructor(private time = Date.parse("2027-03-03T12:00:00Z")) {}

  now() {
    return this.time;
  }

  after(ms: number, task: () => void) {
    const timer = { due: this.time + ms, task };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  get timers() {
    return this.#timers.size;
  }

  /** Runs the first timer due by `limit`. With none, moves to `limit` and returns false. */
  step(limit: number) {
    let first: { due: number; task: () => void } | undefined;
    for (const timer of this.#timers) {
      if (timer.due <= limit && (!first || timer.due < first.due)) first = timer;
    }
    this.time = Math.max(this.time, first?.due ?? limit);
    if (!first) return false;
    this.#timers.delete(first);
    first.task();
    return true;
  }

  /** Moves on and runs no timer, as time does for a frozen process. They are all late afterwards. */
  freeze(ms: number) {
    this.time += ms;
  }

  /** Moves on at once, waiting for nothing that the timers start. */
  jump(ms: number) {
    const limit = this.time + ms;
    while (this.step(limit));
  }
}
