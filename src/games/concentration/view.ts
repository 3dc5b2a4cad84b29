import type { Block } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import type { MessageKey } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import type { PairsScreen } from "../pairs/view.ts";
import { printBoard } from "../pairs/view.ts";
import { cardArt, numberedCardArt } from "./art.ts";
import { COLUMNS, type ConcentrationState, isPractice, STANDARD } from "./rules.ts";

export const ACCENT = 0x1f8b4c;
const NARROW_COLUMNS = 4;

export function viewConcentration(state: ConcentrationState, context: ViewContext): Block[] {
  const isShowing = state.cheat === "showing";
  const count = state.tries;
  const screen: PairsScreen = {
    accent: ACCENT,
    icon: ICONS.concentration,
    title: titleOf(state, context),
    variant: STANDARD,
    columns: context.narrow ? NARROW_COLUMNS : COLUMNS,
    front: isShowing ? numberedCardArt : cardArt,
    nameOf: (rank) => context.art.inText(cardArt(rank)),
    count: msg("concentration.score", { count }),
    showAll: isShowing ? msg("concentration.cheat.showing") : undefined,
    verdict: state.outcome && msg(verdict(state), { count }),
    perfect: { average: "concentration.average", fewest: "concentration.fewest" },
  };
  return printBoard(state, screen, context);
}

/** Practice takes the place of the title, since both would wrap on a phone and move the cards. */
function titleOf(state: ConcentrationState, { t, slot }: ViewContext): string {
  if (isPractice(state)) return t("concentration.practice");
  const title = t("concentration.title");
  return slot === "daily" ? t("daily.gameTitle", { game: title }) : title;
}

function verdict(state: ConcentrationState): MessageKey {
  if (state.outcome === "quit") return "concentration.quit";
  return isPractice(state) ? "concentration.wonPractice" : "concentration.won";
}
