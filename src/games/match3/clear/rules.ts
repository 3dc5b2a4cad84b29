import * as z from "zod";
import { msg, type Text } from "../../../ui/translator.ts";
import type { Progress, Setup } from "../../game.ts";
import { LEVEL_VARIANT, type Level, type Levels } from "../../level.ts";
import { dice } from "../../random.ts";
import type { Ending, Input, Reaction, Step } from "../../rules.ts";
import { type Cell, Grid, type Swap } from "../grid.ts";
import { ACTIONS, CRUSH_MS, type Crush, pickGem, readGemAction, swapByTap } from "../position.ts";
import { countPlaces, GRADES, type GradeName, pickBoard } from "./grades.ts";
import { COLUMNS, EMPTY, MAX_ROWS, playSwap } from "./solver.ts";

/** Its variant, and the value of the `mode` option that asks for it. */
export const CLEAR = "clear";

/** A longer row of red squares would wrap on a phone, so it becomes one square and a number. */
const MAX_RETRIES_DRAWN = 5;

export interface ClearSettings {
  grade: GradeName;
}

/**
 * What is dealt when no level is. Its boards all have one par and much the same difficulty, which
 * makes it fair for Clear's table to rank by moves.
 */
export const STANDARD_LEVEL: Level<ClearSettings> = {
  game: "match3",
  settings: { grade: "8" },
  stars: { two: 3, three: 0 },
};

const SETTINGS = z.strictObject({ grade: z.enum(Object.keys(GRADES) as GradeName[]) });

/** A level's stars count retries, which are uses of Undo or Restart. Three also need par. */
export const CLEAR_LEVELS: Levels<ClearSettings> = {
  settings: SETTINGS,
  describeRule({ settings }) {
    const { heights, par } = GRADES[settings.grade];
    return msg("clear.rule", { gems: countPlaces(heights), par });
  },
  describeMark: ({ settings, stars }, count) =>
    describeMark({ marks: stars, par: GRADES[settings.grade].par }, count),
};

/** Saves hold this as JSON: add only optional fields. */
export interface Clear {
  mode: typeof CLEAR;
  phase: "running" | "askingExit" | "cleared" | "exited";
  variant: typeof CLEAR | typeof LEVEL_VARIANT;
  /** See `pack` and `EMPTY`. */
  board: string;
  /** The board before each move that has not been undone, from the deal on. */
  earlier: readonly string[];
  /** The fewest moves that clear the deal. */
  par: number;
  marks: Level["stars"];
  /** Those that were undone count too. */
  moves: number;
  /** Uses of Undo and Restart. */
  retries: number;
  /** The gem that waits for its neighbour. */
  picked?: Cell;
  /** The swap that has just made no run. */
  noRun?: Swap;
  /** The board has just come back from the question about Exit. */
  isResumed?: boolean;
}

type ClearReaction = Reaction<Clear, Crush>;

const GRIDS = Array.from(
  { length: MAX_ROWS + 1 },
  (_, rows) => new Grid(COLUMNS, rows, Number.POSITIVE_INFINITY),
);

export const findGrid = (board: string): Grid => GRIDS[board.length / COLUMNS] as Grid;

const countGems = (board: string): number => board.replaceAll(EMPTY, "").length;

export const hasEnded = ({ phase }: Clear): boolean => phase === "cleared" || phase === "exited";

export function dealClear({ random, level }: Setup): Step<Clear, Crush> {
  const { settings, stars } = level ?? STANDARD_LEVEL;
  const grade = GRADES[SETTINGS.parse(settings).grade];
  return {
    state: {
      mode: CLEAR,
      phase: "running",
      variant: level ? LEVEL_VARIANT : CLEAR,
      board: pickBoard(grade, dice(random)),
      earlier: [],
      par: grade.par,
      marks: stars,
      moves: 0,
      retries: 0,
    },
  };
}

export function measureClear({ variant, board, earlier, moves }: Clear): Progress {
  const dealt = countGems(earlier[0] ?? board);
  const completed = { done: dealt - countGems(board), of: dealt };
  return { score: moves, variant, started: true, completed };
}

export function playClear(before: Clear, { action }: Input): ClearReaction {
  if (hasEnded(before)) return { refuse: msg("match3.refusal.over") };
  const state = suspendClear(before);
  switch (action) {
    case ACTIONS.undo:
      return goBack(state, state.earlier.length - 1);
    case ACTIONS.restart:
      return goBack(state, 0);
    case ACTIONS.askExit:
      return { state: { ...state, phase: "askingExit" } };
    case ACTIONS.resume:
      return { state: { ...state, isResumed: true } };
    case ACTIONS.exit:
      return quitClear(state);
    default:
      return tap(state, readGemAction(action));
  }
}

export const suspendClear = (state: Clear): Clear => ({
  ...state,
  phase: "running",
  noRun: undefined,
  isResumed: undefined,
});

export const quitClear = (state: Clear): Ending<Clear> => end({ ...state, phase: "exited" });

/** Returns to the board as it was after that many moves. */
function goBack(state: Clear, moves: number): ClearReaction {
  const { earlier, retries } = state;
  const board = earlier[moves];
  if (board === undefined) return { refuse: msg("clear.nothingToUndo") };
  const kept = earlier.slice(0, moves);
  return { state: { ...state, board, earlier: kept, retries: retries + 1, picked: undefined } };
}

function tap(state: Clear, cell: Cell | undefined): ClearReaction {
  if (cell === undefined || (state.board[cell] ?? EMPTY) === EMPTY)
    return { refuse: msg("match3.refusal.unknown") };
  const swap = swapByTap(findGrid(state.board), state, cell);
  return swap ? makeSwap({ ...state, picked: undefined }, swap) : { state: pickGem(state, cell) };
}

function makeSwap(before: Clear, swap: Swap): Step<Clear, Crush> {
  const { board, crushes } = playSwap(before.board, swap);
  if (crushes.length === 0) return { state: { ...before, noRun: swap } };
  const earlier = [...before.earlier, before.board];
  const state = { ...before, board, earlier, moves: before.moves + 1 };
  // With no clock running, every cascade is worth showing: the next plan depends on it.
  const frames = crushes.map((cue) => ({ cue, ms: CRUSH_MS }));
  return countGems(board) > 0
    ? { state, frames }
    : { ...end({ ...state, phase: "cleared" }), frames };
}

/** The stars that the game has earned or, while it goes on, the most that it still can. */
export function countStars({ phase, board, earlier, par, marks, retries }: Clear): number {
  if (phase === "exited") return 0;
  const fewestMoves = earlier.length + (countGems(board) > 0 ? 1 : 0);
  if (fewestMoves <= par && retries <= marks.three) return 3;
  if (retries <= marks.two) return 2;
  return retries <= (marks.one ?? retries) ? 1 : 0;
}

export function describeMark({ marks, par }: Pick<Clear, "marks" | "par">, stars: number): Text {
  if (stars === 3) return msg("clear.mark.par", { par, retries: marks.three });
  const retries = stars === 2 ? marks.two : marks.one;
  return retries === undefined ? msg("clear.mark.any") : msg("clear.mark.retries", { retries });
}

/** Red for each retry, then the moves that stood: green up to par, and yellow beyond it. */
export function drawPicture({ phase, earlier, par, retries }: Clear): string {
  const red = retries > MAX_RETRIES_DRAWN ? `🟥×${retries} ` : "🟥".repeat(retries);
  if (phase === "exited") return `${red}${"🟨".repeat(earlier.length)}🟥`;
  return red + "🟩".repeat(par) + "🟨".repeat(earlier.length - par);
}

function end(state: Clear): Ending<Clear> {
  const isCleared = state.phase === "cleared";
  return {
    state,
    result: {
      outcome: isCleared ? "won" : "quit",
      variant: state.variant,
      score: state.moves,
      ranked: isCleared,
      ...(state.variant === LEVEL_VARIANT && { stars: countStars(state) }),
      picture: drawPicture(state),
    },
  };
}
