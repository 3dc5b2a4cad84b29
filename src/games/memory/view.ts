import { type Piece, piece, rarePiece } from "../../ui/art.ts";
import type { Block } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { ViewContext } from "../game.ts";
import type { Face } from "../pairs/board.ts";
import { countPairsSeen, type PairsVariant } from "../pairs/rules.ts";
import { BACKS, LOCKED_BACKS, type PairsScreen, printBoard, requirePiece } from "../pairs/view.ts";
import { findVariant, isPicture, type MemoryState, MODE_FACES, PICTURES } from "./rules.ts";

const ACCENT = 0x9b59b6;

const FRONTS = new Map<Face, Piece>(
  Object.entries(PICTURES).map(([face, emoji]) => [
    face,
    (MODE_FACES.includes(face) ? piece : rarePiece)(`memory/${face.toLowerCase()}`, emoji),
  ]),
);

export const MEMORY_ART: readonly Piece[] = [...FRONTS.values(), ...BACKS, ...LOCKED_BACKS];

export const findPicture = (face: Face): Piece => requirePiece(FRONTS.get(face), face);

export const namePicture = (face: Face): Text | string =>
  isPicture(face) ? msg(`memory.face.${face}`) : face;

export function viewMemory(state: MemoryState, context: ViewContext): Block[] {
  const { t, art, slot } = context;
  const variant = findVariant(state);
  const label =
    slot === "daily" ? t("pairs.daily") : !state.level && t(`memory.variant.${state.mode}`);
  const screen: PairsScreen = {
    accent: ACCENT,
    icon: ICONS.memory,
    title: label ? `${t("memory.title")} · ${label}` : t("memory.title"),
    variant,
    front: findPicture,
    nameFace: (face) =>
      art.isDrawn || !isPicture(face) ? art.inText(findPicture(face)) : t(`memory.face.${face}`),
    count: describeLimit(state, variant),
    verdict: state.outcome && describeOutcome(state, variant),
  };
  return printBoard(state, screen, context);
}

function describeLimit(state: MemoryState, variant: PairsVariant): Text | undefined {
  const { tries, seen, matches } = state;
  if (variant.maxTries) return msg("memory.triesLeft", { count: variant.maxTries - tries });
  if (variant.maxTiles) return msg("memory.tilesLeft", { count: variant.maxTiles - seen.length });
  return state.level
    ? undefined
    : msg("memory.pairsLeft", { left: variant.sets - matches.length, tries });
}

function describeOutcome(state: MemoryState, { maxTiles, sets }: PairsVariant): Text {
  const count = state.tries;
  if (state.outcome === "won") return msg("pairs.won", { count });
  if (state.outcome === "quit") return msg(state.level ? "pairs.quit" : "memory.quit", { count });
  if (maxTiles === undefined) return msg("memory.outOfTries", { count });
  return msg("memory.outOfTiles", { tiles: maxTiles, held: countPairsSeen(state), pairs: sets });
}
