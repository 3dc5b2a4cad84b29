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

/** How a finished solo game compares with perfect memory. */
export function review(
  t: Translator,
  state: Pairs,
  { perfectTries, piece }: PairsVariant,
  unit: MessageKey,
): string[] {
  const memory = { piece, seen: state.seen.length, forgot: state.forgotten.length };
  const isFlawless = memory.forgot === 0 && state.outcome !== "quit";
  const average = state.order
    ? t("pairs.review.fewest", { fewest: fewestTries(state.order), unit: t(unit) })
    : t("pairs.review.average", { average: perfectTries, unit: t(unit) });
  return [
    isFlawless && t("pairs.review.flawless"),
    `-# ${t("pairs.review.seen", memory)} ${average}`,
  ].filter((line) => line !== false);
}
