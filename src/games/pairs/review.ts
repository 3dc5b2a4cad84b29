import type { MessageKey, Translator } from "../../ui/translator.ts";
import { fewestTries } from "./order.ts";
import type { Pairs } from "./rules.ts";
import type { PairsVariant } from "./variant.ts";

const MAX_PICTURED_MISSES = 12;

/** Counts only: the order of hits and misses would hint at where the pairs lie. */
export function pictureOf(state: Pairs): string {
  const misses = state.tries - state.matches.length;
  const picture =
    "🟩".repeat(state.matches.length) + "⬜".repeat(Math.min(misses, MAX_PICTURED_MISSES));
  if (misses > MAX_PICTURED_MISSES) return `${picture}➕`;
  return picture || "🏳️";
}

/** What perfect memory takes on average, and on a deal that is the same for all. Both receive `count`. */
export type PerfectMemory = Record<"average" | "fewest", MessageKey>;

/** How a finished solo game compares with perfect memory. */
export function review(
  t: Translator,
  state: Pairs,
  { perfectTries, piece }: PairsVariant,
  perfect: PerfectMemory,
): string[] {
  const memory = { piece, seen: state.seen.length, forgot: state.forgotten.length };
  const isFlawless = memory.forgot === 0 && state.outcome !== "quit";
  const yardstick = state.order
    ? t(perfect.fewest, { count: fewestTries(state.order) })
    : t(perfect.average, { count: perfectTries });
  return [
    isFlawless && t("pairs.review.flawless"),
    `-# ${t("pairs.review.seen", memory)} ${yardstick}`,
  ].filter((line) => line !== false);
}
