import type { Setup } from "../../../src/games/game.ts";
import { type Swap, TIMED_GRID } from "../../../src/games/match3/grid.ts";
import { match3 } from "../../../src/games/match3/index.ts";
import type { State } from "../../../src/games/match3/timed/rules.ts";
import type { Input, Reaction, Step } from "../../../src/games/rules.ts";
import { input, setup } from "../../support/games.ts";
import { findMove, isMove, PAIRS } from "./obvious.ts";

export const dealt = (changes: Partial<Setup> = {}) => match3.deal(setup(changes)).state;

export function stepOf(reaction: Reaction<State>): Step<State> {
  if (!("state" in reaction)) throw new Error(`Not a step: ${JSON.stringify(reaction)}`);
  return reaction;
}

export const press = (state: State, action: string, changes: Partial<Input> = {}) =>
  stepOf(match3.play(state, input(action, changes)));

export const type = (state: State, text: string, elapsed = 0) =>
  match3.play(state, input("type", { text, elapsed }));

export const typeSwap = (state: State, swap: Swap, elapsed = 0) =>
  stepOf(type(state, TIMED_GRID.swapName(swap), elapsed));

export const aMove = (state: State, from = 0) => findMove(state.board, from) as Swap;
export const aDud = (state: State) => PAIRS.find((swap) => !isMove(state.board, swap)) as Swap;

/** Diagonal stripes of the kinds e to h, which hold no run and no move. */
export const STRIPES = Array.from(
  { length: 100 },
  (_, cell) => "efgh"[(Math.floor(cell / 10) + (cell % 10)) % 4],
).join("");

/** The stripes, with these lines drawn over their top left. A dot lets a stripe show. */
export const drawn = (...lines: string[]) =>
  [...STRIPES]
    .map((stripe, cell) => {
      const gem = lines[Math.floor(cell / 10)]?.[cell % 10] ?? ".";
      return gem === "." ? stripe : gem;
    })
    .join("");

/** Adds a move in the bottom left corner, since a board in play always has one. */
export const withSpareMove = (board: string) =>
  `${board.slice(0, 90)}dd${board[92]}d${board.slice(94)}`;
