import type { Random } from "../random.ts";
import type { Tally } from "./cascade.ts";
import type { Cell, Swap } from "./grid.ts";
import type { Window } from "./window.ts";

export const GAME_MS = 180_000;
/** The result's picture has one emoji for each stretch of the game. */
export const STRETCH_MS = 30_000;

/** Saves hold this as JSON for as long as players keep them: add only optional fields. */
export interface State {
  phase: "running" | "paused" | "timeUp" | "exited";
  /** Players may pause, save and load. Not so in a daily challenge or a duel. */
  solo: boolean;
  kinds: number;
  /** See `pack`. */
  board: string;
  /** Decides the gems still to come. */
  random: Random;
  score: number;
  /** Milliseconds on the clock at the last step. */
  timeLeft: number;
  moves: number;
  /** Points made in each stretch of the game. */
  pace: readonly number[];
  window: Window;
  /** The gem that waits for its neighbour. Always in the window. */
  picked?: Cell;
  /** Stays until the board changes, so that it is paid for once. */
  hint?: { swap: Swap; cost: number };
  last?: Tally;
  /** The paused screen is asking whether to end the game, for this purpose. */
  asking?: "exit" | "start";
  /** Shown until the next click. */
  notice?: { noRun: Swap } | "reshuffled";
}

export const isOver = (state: State): boolean =>
  state.phase === "timeUp" || state.phase === "exited";
