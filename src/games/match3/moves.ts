import { dice } from "../random.ts";
import { bestMove, playSwap } from "./cascade.ts";
import { pack, unpack } from "./gems.ts";
import { type Cell, type Direction, relation, type Swap } from "./grid.ts";
import { GAME_MS, STRETCH_MS, type State } from "./state.ts";
import { shows, slid, windowOver } from "./window.ts";

// What a player can do to a running board. rules.ts looks after the clock.

export function swapGems(state: State, swap: Swap): State {
  const source = dice(state.random);
  const outcome = playSwap(unpack(state.board), swap, state.kinds, source);
  if (!outcome) return { ...state, picked: undefined, notice: { noRun: swap } };
  return {
    ...state,
    board: pack(outcome.board),
    random: source.state(),
    score: state.score + outcome.tally.points,
    moves: state.moves + 1,
    pace: paceWith(state, outcome.tally.points),
    picked: undefined,
    hint: undefined,
    last: outcome.tally,
    notice: outcome.reshuffled ? "reshuffled" : undefined,
  };
}

function paceWith({ pace, timeLeft }: State, points: number): number[] {
  const now = Math.min(Math.floor((GAME_MS - timeLeft) / STRETCH_MS), pace.length - 1);
  return pace.map((made, stretch) => (stretch === now ? made + points : made));
}

/** Swaps with a picked neighbour, puts the picked gem back, or else picks this one. */
export function clickGem(state: State, cell: Cell): State {
  const { picked } = state;
  if (picked !== undefined && relation(picked, cell) === "neighbours") {
    return swapGems(state, [picked, cell]);
  }
  return { ...state, picked: cell === picked ? undefined : cell };
}

export function slideWindow(state: State, direction: Direction): State {
  const window = slid(state.window, direction) ?? state.window;
  const inSight = state.picked !== undefined && shows(window, state.picked);
  return { ...state, window, picked: inSight ? state.picked : undefined };
}

export function takeHint(state: State): State {
  if (state.hint) {
    return { ...state, window: windowOver(state.hint.swap, state.window), picked: undefined };
  }
  const { swap, points } = bestMove(unpack(state.board));
  const cost = Math.min(points, state.score);
  return takeHint({ ...state, score: state.score - cost, hint: { swap, cost } });
}
