import { count } from "../../ui/text.ts";
import type { Mode } from "./mode.ts";
import type { Pairs } from "./rules.ts";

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
export function review(state: Pairs, mode: Mode, unit: string): string {
  const average = `Perfect memory averages ${mode.perfectTries.toFixed(2)} ${unit}`;
  const comparison = state.outcome === "won" ? `: you took ${gap(state, mode)}.` : " for a win.";
  const seen = count(state.seen.length, mode.piece);
  return `-# ${average}${comparison} You saw ${seen} and forgot ${state.forgotten.length || "none"}.`;
}

function gap(state: Pairs, mode: Mode): string {
  const extra = state.tries - mode.perfectTries;
  return `${Math.abs(extra).toFixed(2)} ${extra > 0 ? "more" : "fewer"}`;
}
