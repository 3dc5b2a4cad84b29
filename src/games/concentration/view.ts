import { type Block, card, text } from "../../ui/blocks.ts";
import { count } from "../../ui/text.ts";
import type { ViewContext } from "../game.ts";
import type { Face } from "../pairs/board.ts";
import { review } from "../pairs/review.ts";
import { isDuel, listMatches } from "../pairs/rules.ts";
import { lastMove, printBoard, standings } from "../pairs/view.ts";
import { type ConcentrationState, isPractice, STANDARD } from "./rules.ts";

export const ACCENT = 0x1f8b4c;

// Discord refuses the playing-card characters as a button's emoji.
const faceUp = (rank: Face) => ({ label: rank, emoji: "♠️" });

export function describeAttempts(attempts: number): string {
  return count(attempts, "attempt");
}

export function viewConcentration(state: ConcentrationState, context: ViewContext): Block[] {
  const showAll = state.cheat === "showing";
  return [
    card(ACCENT, text(heading(state, context), ...report(state, context))),
    ...printBoard(state, STANDARD, context, { faceUp, showAll }),
  ];
}

function heading(state: ConcentrationState, context: ViewContext): string {
  if (isPractice(state)) return "### Concentration · Practice";
  return context.slot === "daily" ? "### Concentration · Daily" : "### Concentration";
}

function report(state: ConcentrationState, context: ViewContext): string[] {
  const matched = `Matched: ${listMatches(state) || "none"}.`;
  if (isDuel(state)) {
    return [standings(state, context), state.outcome ? matched : lastMove(state, STANDARD)];
  }
  if (state.outcome) return [verdict(state), matched, review(state, STANDARD, "attempts")];
  return [
    `${state.matches.length} of ${STANDARD.pairs} pairs · ${describeAttempts(state.tries)}`,
    state.cheat === "showing" ? "Cheat: this game sets no best." : lastMove(state, STANDARD),
  ];
}

function verdict(state: ConcentrationState): string {
  const attempts = describeAttempts(state.tries);
  if (state.outcome === "quit") return `**You quit** after ${attempts}.`;
  const note = isPractice(state) ? " A practice game sets no best." : "";
  return `**You won** in ${attempts}!${note}`;
}
