import { sum } from "../../lib/collections.ts";
import type { Text } from "../../ui/translator.ts";
import type { Level } from "../level.ts";
import type { Result } from "../rules.ts";
import { type Board, type Face, faceAt, isValidTile, listTiles, swapTiles } from "./board.ts";

export const PAIR = 2;
export const TRIPLE = 3;

/** What makes a match, and what it takes to win. A limit that is missing does not apply. */
export interface Goal {
  /** How many pairs or triples must be found. */
  sets: number;
  /** How many tiles make a set. A try ends at the first tile that does not match. */
  size: number;
  /** Whether two faces match. By default they must be the same. */
  fits?(one: Face, other: Face): boolean;
  maxTries?: number;
  /** How many different tiles may be turned over. */
  maxTiles?: number;
  /** Two other tiles change places after each miss. */
  swaps?: boolean;
  /** Play begins with a look at the whole board, which may be shown in a mirror. */
  look?: { seconds: number; isMirrored: boolean };
}

/** One way to play: a mode with a table of its own, or a level. */
export interface PairsVariant extends Goal {
  id: string;
  /** One line of a phone. */
  rule: Text;
  piece: "tile" | "card";
  /** The tries that a win takes on average, for a player who forgets nothing. */
  averageTries?: number;
}

/** How a try went. A slip is a miss that a player who forgets nothing would not have made. */
export const MARKS = { match: "+", miss: "-", slip: "!" } as const;

export interface Pairs {
  board: Board;
  /** In a fair deal, the faces go in this order to whichever tiles are first turned. */
  order?: readonly Face[];
  level?: Level;
  /** In a level, the tries that perfect memory takes. */
  par?: number;
  /** The tiles of the current try. Those of a finished try stay until the next pick. */
  picked: readonly number[];
  /** The two tiles that the last miss swapped, until the next pick. */
  swapped?: readonly number[];
  /** The faces of the sets found, in the order found. */
  matches: readonly Face[];
  tries: number;
  /** One of `MARKS` for each try. Read it with `listMarks`. */
  marks?: string;
  /** Every tile that has been turned over. */
  seen: readonly number[];
  /** How many of them had been seen before the current try. */
  seenEarlier?: number;
  /** The seen tiles that the player forgot, as a later miss showed. */
  forgotten: readonly number[];
  /** Whose turn it is, and the sets found by each seat. */
  seat: number;
  points: readonly number[];
  outcome?: Result["outcome"];
}

export type Obstacle = "outOfRange" | "matched" | "alreadyUp" | "locked";

export interface Slip {
  /**
   * "forgot": the rest of the set had been seen. "repeated": the last tile had been seen not to
   * match. "reopened": the try began with a seen tile, so it showed one new tile fewer.
   */
  kind: "forgot" | "repeated" | "reopened";
  /** The seen tiles that would have completed the set. */
  wanted: number[];
  forgotten: number[];
}

export const isDuel = (state: Pairs): boolean => state.points.length > 1;

export const countFound = (state: Pairs): number => sum(state.points);

export const isMatched = (state: Pairs, tile: number): boolean =>
  state.matches.includes(faceAt(state.board, tile));

export const awaitsLook = (state: Pairs, goal: Goal): boolean =>
  goal.look !== undefined && state.seen.length === 0;

export const isFit = ({ fits }: Goal, one: Face, other: Face): boolean =>
  fits ? fits(one, other) : one === other;

/** A stored game may have no marks, and then only the number of its misses is known. */
export function listMarks({ marks, tries, matches }: Pairs): string {
  return marks ?? MARKS.miss.repeat(tries - matches.length) + MARKS.match.repeat(matches.length);
}

/** Whether every other tile matches the first. */
function allFit(board: Board, goal: Goal, [first = 0, ...rest]: readonly number[]): boolean {
  return rest.every((tile) => isFit(goal, faceAt(board, first), faceAt(board, tile)));
}

/** The tiles of a try that still waits for another. */
export function listWaiting({ board, picked }: Pairs, goal: Goal): readonly number[] {
  return picked.length < goal.size && allFit(board, goal, picked) ? picked : [];
}

/** How many pairs there are among the tiles that have been turned. */
export function countPairsSeen({ board, seen }: Pairs): number {
  return seen.length - new Set(seen.map((tile) => faceAt(board, tile))).size;
}

/** Why a tile cannot be picked. It rests only on what the player can already see. */
export function findObstacle(state: Pairs, goal: Goal, tile: number): Obstacle | undefined {
  if (!isValidTile(state.board, tile)) return "outOfRange";
  if (isMatched(state, tile)) return "matched";
  if (listWaiting(state, goal).includes(tile)) return "alreadyUp";
  if (state.seen.length === goal.maxTiles && !state.seen.includes(tile)) return "locked";
  return undefined;
}

/** Turns a tile up. Starting a try turns the last miss back down. */
export function reveal<State extends Pairs>(state: State, goal: Goal, tile: number): State {
  const { board, seen, order } = state;
  const waiting = listWaiting(state, goal);
  const next = { ...state, picked: [...waiting, tile] };
  if (waiting.length === 0) next.seenEarlier = seen.length;
  if (state.swapped) next.swapped = [];
  if (seen.includes(tile)) return next;
  // In a fair deal the next face comes from another unseen tile, so that no seen tile moves.
  const face = order?.[seen.length];
  const from =
    order && listTiles(board).find((it) => faceAt(board, it) === face && !seen.includes(it));
  return { ...next, board: from ? swapTiles(board, tile, from) : board, seen: [...seen, tile] };
}

/** One whole move, on a tile with no obstacle. */
export function pick<State extends Pairs>(state: State, goal: Goal, tile: number): State {
  const turned = reveal(state, goal, tile);
  const isTryOver = listWaiting(turned, goal).length === 0;
  const next = isTryOver ? finishTry(turned, goal) : turned;
  const outcome = findOutcome(next, goal);
  return outcome ? { ...next, outcome } : next;
}

function finishTry<State extends Pairs>(state: State, goal: Goal): State {
  const { board, picked, seat, points } = state;
  const tries = state.tries + 1;
  if (allFit(board, goal, picked)) {
    return {
      ...state,
      tries,
      marks: listMarks(state) + MARKS.match,
      matches: [...new Set([...state.matches, ...picked.map((tile) => faceAt(board, tile))])],
      points: points.with(seat, (points[seat] ?? 0) + 1),
    };
  }
  const slip = findSlip(state, goal);
  const next = {
    ...state,
    tries,
    marks: listMarks(state) + (slip ? MARKS.slip : MARKS.miss),
    seat: (seat + 1) % points.length,
    forgotten: [...new Set([...state.forgotten, ...(slip?.forgotten ?? [])])],
  };
  return goal.swaps ? swapOthers(next) : next;
}

/** The tiles that had been seen when the current try began. */
export const listKnown = ({ seen, seenEarlier = 0 }: Pairs): number[] => seen.slice(0, seenEarlier);

/** Judges the miss that is on show. */
export function findSlip(state: Pairs, goal: Goal): Slip | undefined {
  const known = listKnown(state);
  const { board, picked } = state;
  const [first = 0, last = 0] = [picked[0], picked.at(-1)];
  const partners = known.filter(
    (tile) =>
      !picked.includes(tile) && !isMatched(state, tile) && allFit(board, goal, [first, tile]),
  );
  const needed = goal.size - (picked.length - 1);
  const wanted = partners.length < needed ? [] : partners.slice(0, needed);
  // In a duel it can be wise to show the opponent nothing new.
  const hadNewTile = new Set([...known, first]).size !== goal.maxTiles && !isDuel(state);
  const repeated = hadNewTile && known.includes(last) ? [last] : [];
  const forgotten = [...wanted, ...repeated];
  if (wanted.length > 0) return { kind: "forgot", wanted, forgotten };
  if (repeated.length > 0) return { kind: "repeated", wanted, forgotten };
  return hadNewTile && known.includes(first) ? { kind: "reopened", wanted, forgotten } : undefined;
}

/**
 * Swaps two face-down tiles. They are chosen by when they were seen and not by where they lie, so
 * that the same play meets the same swaps on every player's board.
 */
function swapOthers<State extends Pairs>(state: State): State {
  const { board, seen, picked, tries } = state;
  const known = seen.filter((tile) => !picked.includes(tile) && !isMatched(state, tile));
  const start = tries % Math.max(known.length, 1);
  const unseen = listTiles(board).filter((tile) => !seen.includes(tile));
  const [one, other] = [...known.slice(start), ...known.slice(0, start), ...unseen];
  if (one === undefined || other === undefined) return state;
  const follow = (tile: number): number => (tile === one ? other : tile === other ? one : tile);
  return {
    ...state,
    board: swapTiles(board, one, other),
    seen: seen.map(follow),
    forgotten: state.forgotten.map(follow),
    swapped: [Math.min(one, other), Math.max(one, other)],
  };
}

function findOutcome(state: Pairs, goal: Goal): "won" | "lost" | undefined {
  if (countFound(state) === goal.sets) return "won";
  if (state.tries === goal.maxTries) return "lost";
  if (state.seen.length === goal.maxTiles && countPairsSeen(state) < goal.sets) return "lost";
  return undefined;
}
