import type { Setup } from "../game.ts";
import { type Face, fillBoard } from "../pairs/board.ts";
import { type Pairs, startPairs } from "../pairs/rules.ts";
import { dice } from "../random.ts";
import { MODE_IDS, type ModeId } from "./modes.ts";

const COLUMNS = 4;

/** No two share an outline, and the names are short enough for two to fit a phone's line. */
export const PICTURES: Readonly<Record<Face, string>> = {
  Fox: "🦊",
  Panda: "🐼",
  Whale: "🐳",
  Lemon: "🍋",
  Grapes: "🍇",
  Tulip: "🌷",
  Rocket: "🚀",
  Dice: "🎲",
};

export interface MemoryState extends Pairs {
  mode: ModeId;
}

export function dealMemory(setup: Setup): MemoryState {
  const board = fillBoard(Object.keys(PICTURES), COLUMNS, dice(setup.random));
  return { ...startPairs(board, setup.seats), mode: modeFor(setup) };
}

function modeFor({ slot, options }: Setup): ModeId {
  if (slot !== "solo") return "full";
  return MODE_IDS.find((id) => id === options.mode) ?? "classic";
}
