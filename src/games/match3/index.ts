import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Game, Setup, Variant } from "../game.ts";
import { POINTS_PER_GEM } from "./cascade.ts";
import { gemCoach } from "./coach.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS } from "./gems.ts";
import { PUZZLE_GRID, TIMED_GRID } from "./grid.ts";
import { ART } from "./look.ts";
import type { Crush, Puzzle } from "./puzzle/rules.ts";
import {
  dealPuzzle,
  PUZZLE,
  PUZZLE_MOVES,
  playPuzzle,
  quitPuzzle,
  suspendPuzzle,
} from "./puzzle/rules.ts";
import { describePuzzle, puzzleView } from "./puzzle/view.ts";
import { deal, expire, pause, play, quit, suspend } from "./rules.ts";
import type { State } from "./state.ts";
import { describeSave } from "./text.ts";
import { view } from "./view.ts";

export const variantOf = (kinds: number): Variant => ({
  id: String(kinds),
  label: msg("match3.variant", { kinds }),
  option: `kinds:${kinds}`,
});

const otherVariants = Array.from({ length: MAX_KINDS - MIN_KINDS + 1 }, (_, n) => MIN_KINDS + n)
  .filter((kinds) => kinds !== DEFAULT_KINDS)
  .map(variantOf);

export const PUZZLE_VARIANT: Variant = {
  id: PUZZLE,
  label: msg("puzzle.name"),
  option: `mode:${PUZZLE}`,
};

/** A game of either mode. */
export type Gemfall = State | Puzzle;

export const isPuzzle = (state: Gemfall): state is Puzzle => "mode" in state;

/** Puzzle is the fair daily: no clock punishes a slow link, and everyone gets the same gems. */
function dealsPuzzle({ slot, options, isFair }: Setup): boolean {
  return slot === "daily" ? isFair === true : options.mode === PUZZLE;
}

export const match3: Game<Gemfall, Crush> = {
  id: "match3",
  icon: ICONS.match3,
  title: msg("match3.title"),
  summary: msg("match3.summary"),
  help: msg("match3.help", { points: POINTS_PER_GEM, moves: PUZZLE_MOVES }),
  ranking: {
    best: "highest",
    variants: [
      { ...variantOf(DEFAULT_KINDS), daily: true, dailyDates: "old" },
      { ...PUZZLE_VARIANT, daily: true, dailyDates: "new" },
      ...otherVariants,
    ],
    unit: "match3.unit",
    score: "match3.score",
  },
  art: ART,
  coach: gemCoach((state) => (isPuzzle(state) ? PUZZLE_GRID : TIMED_GRID)),
  partyMinutes: 5,
  deal: (setup) => (dealsPuzzle(setup) ? dealPuzzle(setup.random) : deal(setup)),
  play: (state, input) => (isPuzzle(state) ? playPuzzle(state, input) : play(state, input)),
  quit: (state) => (isPuzzle(state) ? quitPuzzle(state) : quit(state)),
  progress: (state) => ({
    score: state.score,
    variant: isPuzzle(state) ? PUZZLE : String(state.kinds),
    started: true,
    completed: isPuzzle(state) ? { done: state.moves, of: PUZZLE_MOVES } : undefined,
  }),
  view: (state, context) => (isPuzzle(state) ? puzzleView(state, context) : view(state, context)),
  timer: {
    expire: (state) => (isPuzzle(state) ? { state } : expire(state)),
    recover: (state) => (isPuzzle(state) ? undefined : pause(state)),
  },
  saves: {
    describe: (state) => (isPuzzle(state) ? describePuzzle(state) : describeSave(state)),
    suspend: (state, elapsed) => (isPuzzle(state) ? suspendPuzzle(state) : suspend(state, elapsed)),
  },
};
