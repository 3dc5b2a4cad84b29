import { type Cell, type Direction, type Swap, TIMED_GRID } from "./grid.ts";
import { hintFor, pickGem, swapByTap, swapGems, takeHint } from "./position.ts";
import { GAME_MS, STRETCH_MS, type State } from "./state.ts";
import { shows, slid, windowOver } from "./window.ts";

// What a player can do to a running board of the timed game. rules.ts looks after the clock.

export function makeSwap(state: State, swap: Swap): State {
  const next = swapGems(TIMED_GRID, state, swap);
  return { ...next, pace: paceWith(state, next.score - state.score) };
}

function paceWith({ pace, timeLeft }: State, points: number): number[] {
  const now = Math.min(Math.floor((GAME_MS - timeLeft) / STRETCH_MS), pace.length - 1);
  return pace.map((made, stretch) => (stretch === now ? made + points : made));
}

export function clickGem(state: State, cell: Cell): State {
  const swap = swapByTap(TIMED_GRID, state, cell);
  return swap ? makeSwap(state, swap) : pickGem(state, cell);
}

export function slideWindow(state: State, direction: Direction): State {
  const window = slid(state.window, direction);
  const inSight = state.picked !== undefined && shows(window, state.picked);
  return { ...state, window, picked: inSight ? state.picked : undefined };
}

export function showHint(state: State): State {
  const hinted = takeHint(TIMED_GRID, state);
  return { ...hinted, window: windowOver(hintFor(TIMED_GRID, hinted).swap, state.window) };
}
