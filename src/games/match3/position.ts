import { dice, type Random } from "../random.ts";
import { QUIT } from "../rules.ts";
import { bestVisibleMove, findBiggestCrush, playSwap, type Tally } from "./cascade.ts";
import type { Cell, Grid, Swap } from "./grid.ts";
import { pack, unpack } from "./grid.ts";

// What the modes have in common: a board, and the things a player can do to it.

/** What the buttons send, besides gems and the arrows, which send their direction. */
export const ACTIONS = {
  type: "type",
  hint: "hint",
  pause: "pause",
  resume: "resume",
  save: "save",
  undo: "undo",
  restart: "restart",
  exit: QUIT,
  askExit: "ask-exit",
  askStart: "ask-start",
} as const;

export const gemAction = (cell: Cell): string => `gem${cell}`;

export function readGemAction(action: string): Cell | undefined {
  const digits = /^gem(\d\d?)$/.exec(action)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Saves hold this as JSON for as long as players keep them: add only optional fields. */
export interface Position {
  kinds: number;
  /** See `pack`. */
  board: string;
  /** Decides reshuffles, and the gems still to come unless there are `streams`. */
  random: Random;
  /** A generator for each column, so that a move in one never changes what another will get. */
  streams?: readonly Random[];
  score: number;
  moves: number;
  /** The gem that waits for its neighbour. */
  picked?: Cell;
  /** Stays until the board changes, so that it is paid for once. */
  hint?: { swap: Swap; cost: number };
  /**
   * Set in every new game. In one that was stored without it, a hint names the biggest crush, as it
   * did when that game's moves were recorded. Otherwise the recording would replay to another score.
   */
  hintsCountCascades?: true;
  last?: Tally;
  /** The cells to which the last move brought another gem. */
  changed?: readonly Cell[];
  /** Shown until the next click. */
  notice?: { noRun: Swap } | "reshuffled";
}

/** A frame between a swap and the board that it leads to. */
export interface Crush {
  /** The board before the crush. */
  board: string;
  cells: readonly Cell[];
}

export const CRUSH_MS = 600;

type Picking = Pick<Position, "picked">;

export function swapGems<P extends Position>(grid: Grid, position: P, swap: Swap): P {
  const source = dice(position.random);
  const streams = position.streams?.map(dice);
  const before = unpack(position.board);
  const outcome = playSwap(grid, before, swap, {
    draw: (column) => (streams?.[column] ?? source).between(0, position.kinds - 1),
    dice: source,
  });
  if (!outcome) return { ...position, picked: undefined, notice: { noRun: swap } };
  const { board, tally, reshuffled } = outcome;
  return {
    ...position,
    board: pack(board),
    random: source.state(),
    streams: streams?.map((stream) => stream.state()),
    score: position.score + tally.points,
    moves: position.moves + 1,
    picked: undefined,
    hint: undefined,
    last: tally,
    changed: reshuffled ? [] : board.flatMap((gem, cell) => (gem === before[cell] ? [] : cell)),
    notice: reshuffled ? "reshuffled" : undefined,
  };
}

/** The swap that a tap on this gem makes, if its neighbour is picked. */
export function swapByTap(grid: Grid, { picked }: Picking, cell: Cell): Swap | undefined {
  const isNeighbour = picked !== undefined && grid.relation(picked, cell) === "neighbours";
  return isNeighbour ? [picked, cell] : undefined;
}

/** Picks a gem, or puts it back if it is the picked one. */
export function pickGem<P extends Picking>(position: P, cell: Cell): P {
  return { ...position, picked: cell === position.picked ? undefined : cell };
}

/** The hint that has been paid for, or else the one on offer. */
export function findHint(
  grid: Grid,
  { hint, board, score, hintsCountCascades }: Position,
): { swap: Swap; cost: number } {
  if (hint) return hint;
  const findMove = hintsCountCascades ? bestVisibleMove : findBiggestCrush;
  const { swap, points } = findMove(grid, unpack(board));
  return { swap, cost: Math.min(points, score) };
}

export function takeHint<P extends Position>(grid: Grid, position: P): P {
  const hint = findHint(grid, position);
  const score = position.score - (position.hint ? 0 : hint.cost);
  return { ...position, hint, score, picked: undefined };
}
