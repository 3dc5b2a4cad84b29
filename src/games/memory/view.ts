import type { Block } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { pairsAmong } from "../pairs/board.ts";
import type { PairsVariant } from "../pairs/variant.ts";
import type { PairsScreen } from "../pairs/view.ts";
import { printBoard } from "../pairs/view.ts";
import { pictureArt } from "./art.ts";
import { COLUMNS, isPicture, type MemoryState } from "./rules.ts";
import { VARIANTS } from "./variants.ts";

const ACCENT = 0x9b59b6;

export function viewMemory(state: MemoryState, context: ViewContext): Block[] {
  const { t, art, slot } = context;
  const variant: PairsVariant = VARIANTS[state.mode];
  const screen: PairsScreen = {
    accent: ACCENT,
    icon: ICONS.memory,
    title: `${t("memory.title")} · ${t(slot === "daily" ? "pairs.daily" : variant.label)}`,
    variant,
    columns: COLUMNS,
    front: pictureArt,
    nameOf: (face) =>
      art.isDrawn || !isPicture(face) ? art.inText(pictureArt(face)) : t(`memory.face.${face}`),
    count: whatIsLeft(state, variant),
    verdict: state.outcome && verdict(state, variant),
    perfect: { average: "memory.average", fewest: "memory.fewest" },
  };
  return printBoard(state, screen, context);
}

function whatIsLeft({ tries, seen, matches }: MemoryState, variant: PairsVariant): Text {
  if (variant.maxTries) return msg("memory.triesLeft", { count: variant.maxTries - tries });
  if (variant.maxTiles) return msg("memory.tilesLeft", { count: variant.maxTiles - seen.length });
  return msg("memory.pairsLeft", { left: variant.pairs - matches.length, tries });
}

function verdict(state: MemoryState, { maxTiles, pairs }: PairsVariant): Text {
  const count = state.tries;
  if (state.outcome === "won") return msg("memory.won", { count });
  if (state.outcome === "quit") return msg("memory.quit", { count });
  if (maxTiles === undefined) return msg("memory.outOfTries", { count });
  const held = pairsAmong(state.board, state.seen);
  return msg("memory.outOfTiles", { tiles: maxTiles, held, pairs });
}
