import { msg } from "../../../ui/translator.ts";
import { dice, type Random } from "../../random.ts";
import type { Ending, Input, Reaction, Step } from "../../rules.ts";
import { bestVisibleMove, crushedBy, dealBoard } from "../cascade.ts";
import { type Cell, PUZZLE_GRID as GRID, pack, type Swap, swapped, unpack } from "../grid.ts";
import {
  ACTIONS,
  CRUSH_MS,
  type Crush,
  type Position,
  pickGem,
  readGemAction,
  swapByTap,
  swapGems,
  takeHint,
} from "../position.ts";
import { findRuns } from "../runs.ts";
import { MAX_TYPED_LENGTH, readTyped } from "../typed.ts";

/** Its variant, and the value of the `mode` option that asks for it. */
export const PUZZLE = "puzzle";
// docs/gemfall.md gives the simulation behind these two.
export const PUZZLE_KINDS = 4;
export const PUZZLE_MOVES = 15;

/** Saves hold this as JSON: add only optional fields. */
export interface Puzzle extends Position {
  mode: typeof PUZZLE;
  /** With no clock to stop, it is paused only to confirm Exit, or to be kept as a save. */
  phase: "running" | "paused" | "finished" | "exited";
  /** What the reference player scores on this deal. */
  par: number;
}

export type PuzzleStep = Step<Puzzle, Crush>;

export function dealPuzzle(random: Random): PuzzleStep {
  const position = firstPosition(random, PUZZLE_KINDS);
  return { state: { ...position, mode: PUZZLE, phase: "running", par: findPar(position) } };
}

export function firstPosition(random: Random, kinds: number): Position {
  const source = dice(random);
  const newStream = (): Random => random.map(() => source.between(-(2 ** 31), 2 ** 31 - 1));
  const streams = Array.from({ length: GRID.width }, newStream);
  const board = pack(dealBoard(GRID, kinds, source));
  return {
    kinds,
    board,
    random: source.state(),
    streams,
    score: 0,
    moves: 0,
    hintsCountCascades: true,
  };
}

/** The reference player always makes the best move in sight, and never plans further. */
function findPar(first: Position): number {
  let position = first;
  while (position.moves < PUZZLE_MOVES)
    position = swapGems(GRID, position, bestVisibleMove(GRID, unpack(position.board)).swap);
  return position.score;
}

/** The least scores that earn two stars and three. */
export const starScores = (par: number): [number, number] => [Math.ceil((par * 2) / 30) * 10, par];

/** For a game that was played to its end. One that was abandoned earns none. */
export const countStars = ({ score, par }: Pick<Puzzle, "score" | "par">): number =>
  1 + starScores(par).filter((needed) => score >= needed).length;

export const hasEnded = ({ phase }: Puzzle): boolean => phase === "finished" || phase === "exited";

export function playPuzzle(before: Puzzle, { action, text }: Input): Reaction<Puzzle, Crush> {
  if (hasEnded(before)) return { refuse: msg("match3.refusal.over") };
  const state: Puzzle = { ...before, phase: "running", notice: undefined };
  switch (action) {
    case ACTIONS.type:
      return text === undefined ? { ask: QUESTION } : type(state, text);
    case ACTIONS.hint:
      return { state: takeHint(GRID, state) };
    case ACTIONS.askExit:
      return { state: suspendPuzzle(state) };
    case ACTIONS.resume:
      return { state };
    case ACTIONS.exit:
      return quitPuzzle(state);
    default:
      return tap(state, readGemAction(action));
  }
}

export const quitPuzzle = (state: Puzzle): Ending<Puzzle> => end(state, "exited");
export const suspendPuzzle = (state: Puzzle): Puzzle => ({ ...state, phase: "paused" });

const QUESTION = {
  title: msg("match3.title"),
  label: msg("match3.form.move"),
  description: msg("puzzle.form"),
  placeholder: msg("match3.form.moveExample"),
  maxLength: MAX_TYPED_LENGTH,
};

function tap(state: Puzzle, cell: Cell | undefined): Reaction<Puzzle, Crush> {
  if (cell === undefined || cell >= GRID.size) return { refuse: msg("match3.refusal.unknown") };
  const swap = swapByTap(GRID, state, cell);
  return swap ? makeSwap(state, swap) : { state: pickGem(state, cell) };
}

function type(state: Puzzle, text: string): Reaction<Puzzle, Crush> {
  const typed = readTyped(GRID, text);
  if ("refuse" in typed) return typed;
  if ("swap" in typed) return makeSwap(state, typed.swap);
  if (typed.command === "hint") return { state: takeHint(GRID, state) };
  return typed.command === "exit" ? quitPuzzle(state) : { refuse: msg("puzzle.noClock") };
}

function makeSwap(before: Puzzle, swap: Swap): PuzzleStep {
  const state = swapGems(GRID, before, swap);
  if (state.moves === before.moves) return { state };
  const board = swapped(unpack(before.board), swap);
  const { cells } = crushedBy(GRID, findRuns(board, GRID.lines), board);
  const frames = [{ cue: { board: pack(board), cells: [...cells] }, ms: CRUSH_MS }];
  return state.moves < PUZZLE_MOVES ? { state, frames } : { ...end(state, "finished"), frames };
}

function end(state: Puzzle, phase: "finished" | "exited"): Ending<Puzzle> {
  return {
    state: { ...state, phase },
    result: {
      outcome: phase === "finished" ? "won" : "quit",
      variant: PUZZLE,
      score: state.score,
      ranked: true,
      picture: phase === "finished" ? "⭐".repeat(countStars(state)) : "🟥",
    },
  };
}
