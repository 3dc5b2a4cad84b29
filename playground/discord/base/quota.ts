import type { Clock } from "../../../src/lib/clock.ts";

/** An allowance that is fully restored a fixed time after its first use. */
export class Quota {
  readonly #clock: Clock;
  readonly #limit: number;
  readonly #window: number;
  #used = 0;
  #renewsAt = 0;

  constructor(clock: Clock, limit: number, window: number) {
    this.#clock = clock;
    this.#limit = limit;
    this.#window = window;
  }

  get left(): number {
    return this.#clock.now() < this.#renewsAt ? this.#limit - this.#used : this.#limit;
  }

  get renewsIn(): number {
    return Math.max(0, this.#renewsAt - this.#clock.now());
  }

  /** Takes all that is asked for, or returns false and takes nothing. */
  take(amount = 1): boolean {
    const { left } = this;
    if (amount > left) return false;
    if (left === this.#limit) this.#renewsAt = this.#clock.now() + this.#window;
    this.#used = this.#limit - left + amount;
    return true;
  }
}
