import type { Position } from "./position.ts";
import type { Window } from "./window.ts";

export const GAME_MS = 180_000;
/** The result's picture has one emoji for each stretch of the game. */
export const STRETCH_MS = 30_000;

/** The timed game. Saves hold this as JSON: add only optional fields. */
export interface State extends Position {
  phase: "running" | "paused" | "timeUp" | "exited";
  /** Players may pause, save and load. Not so in a daily challenge or a duel. */
  solo: boolean;
  /** Milliseconds on the clock at the last step. */
  timeLeft: number;
  /** Points made in each stretch of the game. */
  pace: readonly number[];
  /** It always shows the picked gem. */
  window: Window;
  /** The paused screen is asking whether to end the game, for this purpose. */
  asking?: "exit" | "start";
}

export const isOver = (state: State): boolean =>
  state.phase === "timeUp" || state.phase === "exited";
