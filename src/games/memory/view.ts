import { type Block, card, text } from "../../ui/blocks.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import { pairsAmong } from "../pairs/board.ts";
import { review } from "../pairs/review.ts";
import { isDuel } from "../pairs/rules.ts";
import type { PairsVariant } from "../pairs/variant.ts";
import type { FaceName } from "../pairs/view.ts";
import { lastMove, matchedLine, printBoard, sharedReport, type TileStyle } from "../pairs/view.ts";
import { isPicture, type MemoryState, PICTURES } from "./rules.ts";
import { VARIANTS } from "./variants.ts";

const ACCENT = 0x9b59b6;

// With a label beside the picture, four buttons would not fit a phone.
const TILES: TileStyle = { faceUp: (face) => (isPicture(face) ? { emoji: PICTURES[face] } : {}) };

export function viewMemory(state: MemoryState, context: ViewContext): Block[] {
  const { t, slot } = context;
  const variant = VARIANTS[state.mode];
  const heading = `### ${t("memory.title")} · ${t(slot === "daily" ? "pairs.daily" : variant.label)}`;
  return [
    card(ACCENT, text(heading, ...report(state, variant, context))),
    ...printBoard(state, variant, context, TILES),
  ];
}

function report(state: MemoryState, variant: PairsVariant, context: ViewContext): string[] {
  const { t } = context;
  const nameOf: FaceName = (face) => (isPicture(face) ? t(`memory.face.${face}`) : face);
  if (isDuel(state)) return sharedReport(state, variant, context, nameOf);
  if (state.outcome) {
    const matched = matchedLine(t, state, nameOf);
    return [t(verdict(state, variant)), matched, review(t, state, variant, "memory.unit")];
  }
  const found = t("pairs.found", { found: state.matches.length, pairs: variant.pairs });
  return [`${found} · ${t(whatIsLeft(state, variant))}`, lastMove(t, state, variant, nameOf)];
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
