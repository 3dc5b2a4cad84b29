import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../../src/lib/clock.ts";
import type { Turn } from "./pace.ts";

const TICK_MS = 5;

export interface OfferedClick {
  /** When it was made, by `performance.now`. */
  at: number;
  /** Infinite if its result never showed. */
  ms: number;
}

/**
 * Makes clicks at a fixed rate, whatever becomes of them. A player who waits for an answer cannot
 * click, so each click is made by the player who has been free the longest.
 */
export class Flood {
  readonly #free: Set<Turn>;
  readonly #pending = new Set<Promise<unknown>>();

  constructor(turns: readonly Turn[]) {
    this.#free = new Set(turns);
  }

  /** Returns as the last click is made. The times are final once `settle` has returned. */
  async offer(perSecond: number, seconds: number): Promise<OfferedClick[]> {
    const clicks: OfferedClick[] = [];
    const start = performance.now();
    for (let passed = 0; passed < seconds * SECOND; passed = performance.now() - start) {
      for (const turn of this.#free) {
        if (clicks.length >= (passed / SECOND) * perSecond) break;
        clicks.push(this.#click(turn));
      }
      await delay(TICK_MS);
    }
    return clicks;
  }

  async settle(): Promise<void> {
    await Promise.all(this.#pending);
  }

  #click(turn: Turn): OfferedClick {
    const click = { at: performance.now(), ms: Number.POSITIVE_INFINITY };
    this.#free.delete(turn);
    const taking = turn().then((result) => {
      if (result !== "lost") click.ms = performance.now() - click.at;
      this.#free.add(turn);
      this.#pending.delete(taking);
    });
    this.#pending.add(taking);
    return click;
  }
}
