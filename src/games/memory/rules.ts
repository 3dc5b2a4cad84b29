import type { Setup } from "../game.ts";
import { type Face, fillBoard } from "../pairs/board.ts";
import { type Pairs, startPairs } from "../pairs/rules.ts";
import { dice } from "../random.ts";
import { VARIANT_IDS, type VariantId } from "./variants.ts";

export const COLUMNS = 4;

/** No two share an outline, and the names are short enough for two to fit a phone's line. */
export const PICTURES = {
  Fox: "🦊",
  Panda: "🐼",
  Whale: "🐳",
  Lemon: "🍋",
  Grapes: "🍇",
  Tulip: "🌷",
  Rocket: "🚀",
  Dice: "🎲",
} as const;

export const isPicture = (face: Face): face is keyof typeof PICTURES => face in PICTURES;

export interface MemoryState extends Pairs {
  mode: VariantId;
}

export function dealMemory(setup: Setup): MemoryState {
  const board = fillBoard(Object.keys(PICTURES), COLUMNS, dice(setup.random));
  return { mode: variantFor(setup), ...startPairs(board, setup.seats, setup.isFair) };
}

function variantFor({ slot, options }: Setup): VariantId {
  if (slot === "daily" || slot === "duel") return "full";
  return VARIANT_IDS.find((id) => id === options.mode) ?? (slot === "solo" ? "classic" : "full");
}
