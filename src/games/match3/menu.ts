import { type Block, button, card, row, text } from "../../ui/blocks.ts";
import type { Translator } from "../../ui/translator.ts";
import type { Links } from "../game.ts";
import { CLEAR } from "./clear/rules.ts";
import { PUZZLE, PUZZLE_MOVES } from "./puzzle/rules.ts";
import { ACCENT } from "./view.ts";

/** The handler in the command file that shows the table. */
export const TOP_TEN = "top";

export function menuView(kinds: number, links: Links, t: Translator): Block[] {
  const about = text(`### ${t("match3.title")}`, t("match3.menu", { moves: PUZZLE_MOVES, kinds }));
  return [
    card(ACCENT, about),
    row(button(links.start, { label: t("match3.button.start"), colour: "blue" })),
    row(
      button(links.to(PUZZLE), { label: t("puzzle.name") }),
      button(links.to(CLEAR), { label: t("clear.name") }),
    ),
    row(
      button(links.load, { label: t("match3.button.load") }),
      button(links.to(TOP_TEN), { label: t("match3.button.top") }),
    ),
  ];
}
