import { setTimeout as delay } from "node:timers/promises";
import type { Turn } from "./pace.ts";

/** With ten of them, a click arrives every 10 ms, so no hold-up passes unseen. */
export const BYSTANDERS = 10;
const BETWEEN_CLICKS_MS = 100;

/** Has the players click until `work` is done, and returns how long each click took. */
export async function clickDuring(
  turns: readonly Turn[],
  work: Promise<unknown>,
): Promise<number[]> {
  const times: number[] = [];
  let isDone = false;
  const clicking = turns.map(async (turn, index) => {
    await delay((index / turns.length) * BETWEEN_CLICKS_MS);
    while (!isDone) {
      const [sent, rest] = [performance.now(), delay(BETWEEN_CLICKS_MS)];
      const result = await turn();
      if (result !== "not-a-click")
        times.push(result === "lost" ? Number.POSITIVE_INFINITY : performance.now() - sent);
      await rest;
    }
  });
  try {
    await work;
  } finally {
    isDone = true;
    await Promise.all(clicking);
  }
  return times;
}
