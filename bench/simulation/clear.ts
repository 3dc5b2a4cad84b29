import type { Level } from "../../src/games/level.ts";
import { type Clear, dealClear, playClear } from "../../src/games/match3/clear/rules.ts";
import {
  type Bits,
  hasStrandedGems,
  isCleared,
  listMoves,
  type Move,
  Solver,
  toBits,
  toSwap,
} from "../../src/games/match3/clear/solver.ts";
import { ACTIONS, gemAction } from "../../src/games/match3/position.ts";
import { type Dice, dice } from "../../src/games/random.ts";
import type { Result } from "../../src/games/rules.ts";
import type { SimulatedGame, SimulatedPlayer, Strength } from "./player.ts";

// A simulated player of Gemfall Clear imagines a few moves ahead. It takes a clearing that it can
// see, avoids a move after which it can see only dead ends, and otherwise guesses. It remembers the
// boards that it has backed out of.

interface Limits {
  /** How many moves it imagines, the one that it is choosing included. */
  depth: number;
  /** How often it moves without looking ahead at all. */
  hastyPercent: number;
}

const LIMITS: Record<Exclude<Strength, "perfect">, Limits> = {
  weak: { depth: 1, hastyPercent: 30 },
  middling: { depth: 2, hastyPercent: 15 },
  strong: { depth: 3, hastyPercent: 5 },
};

/** At about six seconds a move, this is four minutes. */
const MOVES_BEFORE_GIVING_UP = 40;
/** After so many uses of Undo in a row, it suspects its opening and presses Restart. */
const UNDOS_BEFORE_RESTART = 3;

/** A board that is neither cleared nor lost within sight. It ranks between the two. */
const UNKNOWN = 100;
const LOST = Number.POSITIVE_INFINITY;

type Choose = (state: Clear) => Move | typeof ACTIONS.undo | typeof ACTIONS.restart;

export const playClearLevel: SimulatedPlayer = (level, strength, seeds) =>
  play(
    deal(level, seeds.deal),
    strength === "perfect" ? perfectPlayer() : limitedPlayer(LIMITS[strength], dice(seeds.luck)),
  );

const deal = (level: Level, random: readonly number[]): Clear =>
  dealClear({ random, level, options: {}, slot: "solo", seats: 1, skipTitleScreen: true }).state;

function play(first: Clear, choose: Choose): SimulatedGame {
  let [state, taps] = [first, 0];
  let result: Result | undefined;
  while (!result) {
    const choice = state.moves < MOVES_BEFORE_GIVING_UP ? choose(state) : undefined;
    for (const action of toActions(choice, state)) {
      const step = playClear(state, { action, seat: 0, at: 0, elapsed: 0 });
      if (!("state" in step)) throw new Error(`Clear refused ${action} on ${state.board}`);
      ({ state, result } = step);
      taps++;
    }
  }
  return { result, taps };
}

function toActions(choice: ReturnType<Choose> | undefined, { board }: Clear): string[] {
  if (choice === undefined) return [ACTIONS.askExit, ACTIONS.exit];
  return typeof choice === "string" ? [choice] : toSwap(choice, board.length).map(gemAction);
}

function perfectPlayer(): Choose {
  const solver = new Solver();
  return ({ board }) =>
    listMoves(toBits(board)).reduce((best, move) =>
      solver.countMoves(move.after) < solver.countMoves(best.after) ? move : best,
    );
}

function limitedPlayer({ depth, hastyPercent }: Limits, luck: Dice): Choose {
  const lost = new Set<string>();
  let undos = 0;
  // A board's list of kinds is shorter once its last kind is gone, so the key ignores those.
  const toKey = (bits: Bits): string => bits.join().replace(/(,0)+$/, "");

  /** How many more moves clear the board, as far as it can see. */
  const foresee = (bits: Bits, moves: number): number => {
    if (isCleared(bits)) return 0;
    if (hasStrandedGems(bits) || lost.has(toKey(bits))) return LOST;
    if (moves === 0) return UNKNOWN;
    const best = Math.min(...listMoves(bits).map(({ after }) => foresee(after, moves - 1)));
    return best < UNKNOWN ? best + 1 : best;
  };

  return ({ board, earlier }) => {
    const bits = toBits(board);
    const untried = listMoves(bits).filter(({ after }) => !lost.has(toKey(after)));
    const outlooks = untried.map(({ after }) => foresee(after, depth - 1));
    const best = Math.min(...outlooks);
    if (best === LOST) {
      lost.add(toKey(bits));
      undos = (undos + 1) % (UNDOS_BEFORE_RESTART + 1);
      return undos === 0 && earlier.length > 1 ? ACTIONS.restart : ACTIONS.undo;
    }
    const isHasty = luck.between(1, 100) <= hastyPercent;
    return luck.pick(isHasty ? untried : untried.filter((_, index) => outlooks[index] === best));
  };
}
