import { type Block, card, text } from "../../ui/blocks.ts";
import type { MessageKey } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import type { Face } from "../pairs/board.ts";
import { review } from "../pairs/review.ts";
import { isDuel } from "../pairs/rules.ts";
import { lastMove, matchedLine, printBoard, sharedReport } from "../pairs/view.ts";
import { type ConcentrationState, isPractice, STANDARD } from "./rules.ts";

export const ACCENT = 0x1f8b4c;

// Discord refuses the playing-card characters as a button's emoji.
const faceUp = (rank: Face) => ({ label: rank, emoji: "♠️" });

export function viewConcentration(state: ConcentrationState, context: ViewContext): Block[] {
  const showAll = state.cheat === "showing";
  return [
    card(ACCENT, text(heading(state, context), ...report(state, context))),
    ...printBoard(state, STANDARD, context, { faceUp, showAll }),
  ];
}

function heading(state: ConcentrationState, { t, slot }: ViewContext): string {
  const title = `### ${t("concentration.title")}`;
  if (isPractice(state)) return `${title} · ${t("concentration.practice")}`;
  return slot === "daily" ? `${title} · ${t("pairs.daily")}` : title;
}

function report(state: ConcentrationState, context: ViewContext): string[] {
  const { t } = context;
  if (isDuel(state)) return sharedReport(state, STANDARD, context, String);
  if (state.outcome) {
    return [
      t(verdict(state), { count: state.tries }),
      matchedLine(t, state, String),
      review(t, state, STANDARD, "concentration.unit"),
    ];
  }
  const found = t("pairs.found", { found: state.matches.length, pairs: STANDARD.pairs });
  return [
    `${found} · ${t("concentration.score", { count: state.tries })}`,
    state.cheat === "showing"
      ? t("concentration.cheat.showing")
      : lastMove(t, state, STANDARD, String),
  ];
}

function verdict(state: ConcentrationState): MessageKey {
  if (state.outcome === "quit") return "concentration.quit";
  return isPractice(state) ? "concentration.wonPractice" : "concentration.won";
}
