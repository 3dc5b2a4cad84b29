import type { Result } from "../rules.ts";
import { type Board, type Face, faceOf, isPair, isValidTile, pairsAmong } from "./board.ts";
import { withFaceOn } from "./order.ts";

export const TILES_A_TRY = 2;

/** What it takes to win. A limit that is missing does not apply. */
export interface Goal {
  pairs: number;
  maxTries?: number;
  /** How many different tiles may be turned over. */
  maxTiles?: number;
}

export interface Pairs {
  board: Board;
  /** In a fair deal, the faces go in this order to whichever tiles are first turned. */
  order?: readonly Face[];
  /** The tiles of the current try. Those of a finished try stay until the next pick. */
  picked: readonly number[];
  /** In the order found. */
  matches: readonly Face[];
  tries: number;
  /** Every tile that has been turned over. */
  seen: readonly number[];
  /** The seen tiles that the player forgot, as a later miss showed. */
  forgotten: readonly number[];
  /** Whose turn it is, and the pairs found by each seat. */
  seat: number;
  points: readonly number[];
  outcome?: Result["outcome"];
}

export type Obstacle = "outOfRange" | "matched" | "alreadyUp" | "locked";

export function startPairs(board: Board, seats: number, isFair = false): Pairs {
  const points = Array.from({ length: seats }, () => 0);
  const state = {
    board,
    picked: [],
    matches: [],
    tries: 0,
    seen: [],
    forgotten: [],
    seat: 0,
    points,
  };
  return isFair ? { ...state, order: board.flat() } : state;
}

export function isDuel(state: Pairs): boolean {
  return state.points.length > 1;
}

/** The first tile of a try that still waits for its second. */
export function waitingTile(state: Pairs): number | undefined {
  return state.picked.length < TILES_A_TRY ? state.picked[0] : undefined;
}

function isMatched(state: Pairs, tile: number): boolean {
  return state.matches.includes(faceOf(state.board, tile));
}

function hasSpentTiles(state: Pairs, goal: Goal): boolean {
  return state.seen.length === goal.maxTiles;
}

/** Why a tile cannot be picked. It rests only on what the player can already see. */
export function obstacleTo(state: Pairs, goal: Goal, tile: number): Obstacle | undefined {
  if (!isValidTile(state.board, tile)) return "outOfRange";
  if (isMatched(state, tile)) return "matched";
  if (tile === waitingTile(state)) return "alreadyUp";
  if (hasSpentTiles(state, goal) && !state.seen.includes(tile)) return "locked";
  return undefined;
}

/** Turns a tile up. Starting a try turns the last miss back down. */
export function reveal<State extends Pairs>(state: State, tile: number): State {
  const { board, seen, order } = state;
  const first = waitingTile(state);
  const picked = first === undefined ? [tile] : [first, tile];
  if (seen.includes(tile)) return { ...state, picked };
  const face = order?.[seen.length];
  const dealt = face === undefined ? board : withFaceOn(board, seen, tile, face);
  return { ...state, picked, board: dealt, seen: [...seen, tile] };
}

/** One whole move, on a tile with no obstacle. */
export function pick<State extends Pairs>(state: State, goal: Goal, tile: number): State {
  const first = waitingTile(state);
  const revealed = reveal(state, tile);
  const before = { ...state, board: revealed.board };
  const next =
    first === undefined ? revealed : { ...revealed, ...checkPair(before, goal, first, tile) };
  const outcome = outcomeOf(next, goal);
  return outcome ? { ...next, outcome } : next;
}

/** What a try changes. `state` is from before its second tile was turned. */
function checkPair(state: Pairs, goal: Goal, first: number, second: number): Partial<Pairs> {
  const tries = state.tries + 1;
  if (isPair(state.board, first, second)) {
    return {
      tries,
      matches: [...state.matches, faceOf(state.board, first)],
      points: state.points.map((points, seat) => (seat === state.seat ? points + 1 : points)),
    };
  }
  return {
    tries,
    seat: (state.seat + 1) % state.points.length,
    forgotten: [...new Set([...state.forgotten, ...forgottenIn(state, goal, first, second)])],
  };
}

/** A miss proves two tiles forgotten, if they were seen: the first tile's twin, and the second. */
function forgottenIn(state: Pairs, goal: Goal, first: number, second: number): number[] {
  const couldTurnNewTile = !hasSpentTiles(state, goal);
  return state.seen.filter(
    (tile) => isPair(state.board, first, tile) || (tile === second && couldTurnNewTile),
  );
}

function outcomeOf(state: Pairs, goal: Goal): "won" | "lost" | undefined {
  if (state.matches.length === goal.pairs) return "won";
  if (state.tries === goal.maxTries) return "lost";
  if (hasSpentTiles(state, goal) && pairsAmong(state.board, state.seen) < goal.pairs) return "lost";
  return undefined;
}
