import { ICONS } from "../../ui/icons.ts";
import { msg } from "../../ui/translator.ts";
import type { Coach } from "../coach.ts";
import type { Game, Saves, Scoring, Variant } from "../game.ts";
import { ART, CRUSH, gemPiece } from "./art.ts";
import { POINTS_PER_GEM } from "./cascade.ts";
import { type ClearScene, judgeClear, summariseClear } from "./clear/coach.ts";
import {
  CLEAR,
  CLEAR_LEVELS,
  type Clear,
  dealClear,
  measureClear,
  playClear,
  quitClear,
  suspendClear,
} from "./clear/rules.ts";
import { clearView, describeClear } from "./clear/view.ts";
import { type JudgedSwap, judgeSwap, type SwapScene, summariseSwaps, viewSwap } from "./coach.ts";
import { DEFAULT_KINDS, MAX_KINDS, MIN_KINDS, PUZZLE_GRID, TIMED_GRID } from "./grid.ts";
import type { Crush } from "./position.ts";
import type { Puzzle } from "./puzzle/rules.ts";
import {
  dealPuzzle,
  PUZZLE,
  PUZZLE_MOVES,
  playPuzzle,
  quitPuzzle,
  suspendPuzzle,
} from "./puzzle/rules.ts";
import { describePuzzle, puzzleView } from "./puzzle/view.ts";
import type { State } from "./timed/rules.ts";
import { deal, expire, pause, play, quit, suspend } from "./timed/rules.ts";
import { describeSave, view } from "./timed/view.ts";

export const toVariant = (kinds: number): Variant => ({
  id: String(kinds),
  label: msg("match3.variant", { kinds }),
  option: `kinds:${kinds}`,
});

const otherVariants = Array.from({ length: MAX_KINDS - MIN_KINDS + 1 }, (_, n) => MIN_KINDS + n)
  .filter((kinds) => kinds !== DEFAULT_KINDS)
  .map(toVariant);

const PUZZLE_VARIANT: Variant = {
  id: PUZZLE,
  label: msg("puzzle.name"),
  option: `mode:${PUZZLE}`,
};

const FEWEST_MOVES: Scoring = { best: "lowest", unit: "clear.unit", score: "match3.moves" };

const CLEAR_VARIANT: Variant = {
  id: CLEAR,
  label: msg("clear.name"),
  option: `mode:${CLEAR}`,
  scoring: FEWEST_MOVES,
};

/** A game of any mode. */
export type Gemfall = State | Puzzle | Clear;

/** What differs between Gemfall's modes. */
interface Mode<S, Scene>
  extends Pick<Game<S, Crush>, "play" | "quit" | "progress" | "view">,
    Saves<S>,
    Pick<Coach<S, Scene>, "judge" | "summarise"> {}

const TIMED_MODE: Mode<State, JudgedSwap> = {
  play,
  quit,
  progress: ({ score, kinds }) => ({ score, variant: String(kinds), started: true }),
  view,
  describe: describeSave,
  suspend,
  judge: (turn) => judgeSwap(TIMED_GRID, turn),
  summarise: summariseSwaps,
};

const PUZZLE_MODE: Mode<Puzzle, JudgedSwap> = {
  play: playPuzzle,
  quit: quitPuzzle,
  progress: ({ score, moves }) => ({
    score,
    variant: PUZZLE,
    started: true,
    completed: { done: moves, of: PUZZLE_MOVES },
  }),
  view: puzzleView,
  describe: describePuzzle,
  suspend: suspendPuzzle,
  judge: (turn) => judgeSwap(PUZZLE_GRID, turn),
  summarise: summariseSwaps,
};

const CLEAR_MODE: Mode<Clear, ClearScene> = {
  play: playClear,
  quit: quitClear,
  progress: measureClear,
  view: clearView,
  describe: describeClear,
  suspend: suspendClear,
  judge: judgeClear,
  summarise: (scenes, _first, last) => summariseClear(scenes, last),
};

const isTimed = (state: Gemfall): state is State => !("mode" in state);

function findMode(state: Gemfall): Mode<Gemfall, SwapScene> {
  if (isTimed(state)) return TIMED_MODE;
  return state.mode === PUZZLE ? PUZZLE_MODE : CLEAR_MODE;
}

const [RUBY, DIAMOND] = [gemPiece(0), gemPiece(1)];

export const match3: Game<Gemfall, Crush> = {
  id: "match3",
  icon: ICONS.match3,
  title: msg("match3.title"),
  summary: msg("match3.summary"),
  help: msg("match3.help", { points: POINTS_PER_GEM, moves: PUZZLE_MOVES }),
  lesson: {
    tagline: msg("match3.tagline"),
    examples: [
      {
        pieces: [RUBY, RUBY, gemPiece(1, "picked"), gemPiece(0, "picked")],
        caption: msg("match3.lesson.swap"),
      },
      { pieces: [RUBY, RUBY, RUBY, DIAMOND], caption: msg("match3.lesson.line") },
      { pieces: [CRUSH, CRUSH, CRUSH, DIAMOND], caption: msg("match3.lesson.crush") },
    ],
  },
  ranking: {
    best: "highest",
    variants: [toVariant(DEFAULT_KINDS), PUZZLE_VARIANT, CLEAR_VARIANT, ...otherVariants],
    levelScoring: FEWEST_MOVES,
    unit: "match3.unit",
    score: "match3.score",
  },
  art: ART,
  levels: CLEAR_LEVELS,
  partyMinutes: 5,
  deal(setup) {
    if (setup.level || setup.options.mode === CLEAR) return dealClear(setup);
    return setup.options.mode === PUZZLE ? dealPuzzle(setup.random) : deal(setup);
  },
  play: (state, input) => findMode(state).play(state, input),
  quit: (state) => findMode(state).quit(state),
  progress: (state) => findMode(state).progress(state),
  view: (state, context) => findMode(state).view(state, context),
  timer: {
    expire: (state) => (isTimed(state) ? expire(state) : { state }),
    recover: (state) => (isTimed(state) ? pause(state) : undefined),
  },
  saves: {
    describe: (state) => findMode(state).describe(state),
    suspend: (state, elapsed) => findMode(state).suspend(state, elapsed),
    canUndo: (state) => findMode(state) === CLEAR_MODE,
  },
  coach: {
    move: "move",
    skill: { measure: "coach.gems.skill", amount: "coach.percent" },
    judge: (turn, turns) => findMode(turn.before).judge(turn, turns),
    summarise: (scenes: SwapScene[], first, last) => findMode(first).summarise(scenes, first, last),
    view: viewSwap,
  },
};
