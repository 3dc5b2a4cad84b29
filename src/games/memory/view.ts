import { type Block, card, text } from "../../ui/blocks.ts";
import { count } from "../../ui/text.ts";
import type { ViewContext } from "../game.ts";
import { pairsAmong } from "../pairs/board.ts";
import type { Mode } from "../pairs/mode.ts";
import { review } from "../pairs/review.ts";
import { isDuel, listMatches } from "../pairs/rules.ts";
import { lastMove, printBoard, standings, type TileStyle } from "../pairs/view.ts";
import { MODES } from "./modes.ts";
import { type MemoryState, PICTURES } from "./rules.ts";

const ACCENT = 0x9b59b6;

// With a label beside the picture, four buttons would not fit a phone.
const TILES: TileStyle = { faceUp: (face) => ({ emoji: PICTURES[face] }) };

export function describeTries(tries: number): string {
  return count(tries, "try", "tries");
}

export function viewMemory(state: MemoryState, context: ViewContext): Block[] {
  const mode = MODES[state.mode];
  const heading = `### Memory · ${context.slot === "daily" ? "Daily" : mode.label}`;
  return [
    card(ACCENT, text(heading, ...report(state, mode, context))),
    ...printBoard(state, mode, context, TILES),
  ];
}

function report(state: MemoryState, mode: Mode, context: ViewContext): string[] {
  if (isDuel(state)) {
    return [standings(state, context), state.outcome ? matched(state) : lastMove(state, mode)];
  }
  if (state.outcome) return [verdict(state, mode), matched(state), review(state, mode, "tries")];
  const progress = `${state.matches.length} of ${mode.pairs} pairs · ${whatIsLeft(state, mode)}`;
  return [progress, lastMove(state, mode)];
}

function whatIsLeft(state: MemoryState, mode: Mode): string {
  if (mode.maxTries) return `${describeTries(mode.maxTries - state.tries)} left`;
  if (mode.maxTiles) return `${count(mode.maxTiles - state.seen.length, "new tile")} left`;
  return `${mode.pairs - state.matches.length} left · ${describeTries(state.tries)}`;
}

function verdict(state: MemoryState, mode: Mode): string {
  const tries = describeTries(state.tries);
  if (state.outcome === "won") return `**You won** in ${tries}!`;
  if (state.outcome === "quit") return `**You lost**: you quit after ${tries}.`;
  if (mode.maxTries) return `**You lost**: all ${tries} are used.`;
  const held = pairsAmong(state.board, state.seen);
  return `**You lost**: your ${mode.maxTiles} tiles hold ${count(held, "pair")}, and it takes ${mode.pairs}.`;
}

function matched(state: MemoryState): string {
  return `Matched: ${listMatches(state) || "none"}.`;
}
