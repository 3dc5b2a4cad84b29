import type { Cancel, Clock } from "../../../src/lib/clock.ts";

interface Timer {
  dueAt: number;
  task: () => void;
  handle?: NodeJS.Timeout;
}

/** Real time, but it knows its timers and can skip ahead. */
export class CountedClock implements Clock {
  readonly #timers = new Set<Timer>();
  #skipped = 0;

  get timers(): number {
    return this.#timers.size;
  }

  now(): number {
    return Date.now() + this.#skipped;
  }

  after(ms: number, task: () => void): Cancel {
    const timer: Timer = { dueAt: this.now() + ms, task };
    this.#timers.add(timer);
    this.#arm(timer, ms);
    return () => {
      clearTimeout(timer.handle);
      this.#timers.delete(timer);
    };
  }

  skip(ms: number): void {
    this.#skipped += ms;
    for (const timer of this.#timers) this.#arm(timer, Math.max(0, timer.dueAt - this.now()));
  }

  #arm(timer: Timer, ms: number): void {
    clearTimeout(timer.handle);
    timer.handle = setTimeout(() => {
      this.#timers.delete(timer);
      timer.task();
    }, ms);
  }
}
