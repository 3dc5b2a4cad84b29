import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../../src/lib/clock.ts";
import { seeded } from "../seeded.ts";

/** Lets clicks bunch up as real ones do. It never adds up, so the rate stays exact. */
const JITTER_MS = 250;

/** One thing that a player does. It settles when they can see what came of it. */
export type Turn = () => Promise<"shown" | "lost" | "not-a-click">;

export interface Click {
  /** From when it was due until its result showed. Infinite if that never did. */
  ms: number;
  /** Since the play began. */
  shownAt: number;
}

export interface Timer {
  now(): number;
  wait(ms: number): Promise<unknown>;
}

const REAL_TIME: Timer = { now: () => performance.now(), wait: delay };

/**
 * Has each player take a turn a second, their phases spread evenly. A player who is kept waiting
 * still makes every click, and its time runs from when it was due: a stall cannot hide itself by
 * holding back the clicks that would have met it.
 */
export async function play(
  turns: readonly Turn[],
  seconds: number,
  { now, wait }: Timer = REAL_TIME,
): Promise<Click[]> {
  const dice = seeded("pace");
  const start = now();
  const clicks: Click[] = [];
  const playing = turns.map(async (turn, index) => {
    const phase = (index / turns.length) * SECOND;
    for (let second = 0; second < seconds; second++) {
      const due = start + second * SECOND + phase + dice.between(0, JITTER_MS);
      if (due > now()) await wait(due - now());
      // A timer may fire a little early.
      const from = Math.min(due, now());
      const result = await turn();
      if (result === "not-a-click") continue;
      const shownAt = result === "shown" ? now() : Number.POSITIVE_INFINITY;
      clicks.push({ ms: shownAt - from, shownAt: shownAt - start });
    }
  });
  await Promise.all(playing);
  return clicks;
}

/** How many clicks showed no result. */
export const countLost = (clicks: readonly Click[]): number =>
  clicks.filter(({ ms }) => !Number.isFinite(ms)).length;

/** As `play`, for a measure that means nothing unless every click is answered. */
export async function playInFull(turns: readonly Turn[], seconds: number): Promise<Click[]> {
  const clicks = await play(turns, seconds);
  const lost = countLost(clicks);
  if (lost > 0)
    throw new Error(`${lost} of ${clicks.length} clicks showed no result. Is the machine busy?`);
  return clicks;
}

const BATCH = 100;

/** For setting up, which must not swamp a bot. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  task: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < items.length; from += BATCH) {
    results.push(...(await Promise.all(items.slice(from, from + BATCH).map(task))));
  }
  return results;
}
