import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import {
  countPlaces,
  encodeBoard,
  GRADES,
  type Grade,
  layOut,
} from "../src/games/match3/clear/grades.ts";
import {
  type Bits,
  findCrushed,
  hasStrandedGems,
  listMoves,
  Solver,
  toBits,
} from "../src/games/match3/clear/solver.ts";
import { type Dice, dice, randomFrom } from "../src/games/random.ts";

// Finds the boards of Gemfall Clear: npx tsx scripts/clear-boards.ts [grade...]
// Each grade is seeded by its name, so a run repeats, and a new grade changes no other.

const FILE = new URL("../src/games/match3/clear/boards.json", import.meta.url);
const BOARDS_A_GRADE = 200;
/** A small shape has only so many boards, so the search for more ends after this many tries. */
const MAX_TRIES = 150_000;
/** How many changes are tried on one deal before it is dropped for another. */
const TRIES_A_DEAL = 600;
/** Worse than any board that can be cleared, and better than one that starts with a run. */
const UNSOLVABLE = 100;

/** `chance` is the range of `findChance` that the grade allows, in percent. */
type Recipe = [heights: number[], kinds: number, par: number, chance: [low: number, high: number]];

const flat = (rows: number): number[] => [rows, rows, rows, rows];

const RECIPES: Record<string, Recipe> = {
  "1": [flat(3), 2, 2, [50, 100]],
  "2": [flat(3), 3, 3, [40, 100]],
  "3": [flat(4), 3, 3, [27, 54]],
  "4": [flat(4), 3, 4, [20, 40]],
  "5": [flat(4), 3, 4, [10, 20]],
  "6": [flat(5), 3, 4, [12, 24]],
  "7": [flat(5), 4, 5, [10, 20]],
  "8": [flat(6), 4, 5, [7, 14]],
  "9": [flat(6), 4, 5, [3, 6]],
  "10": [flat(6), 4, 6, [2, 4]],
  peak: [[3, 6, 6, 3], 3, 4, [14, 28]],
  towers: [[6, 3, 3, 6], 3, 4, [14, 28]],
  twins: [flat(6), 2, 3, [6, 12]],
  avalanche: [flat(6), 3, 2, [4, 12]],
};

/** The same for all boards that differ only in their colours, or by a mirror. */
function toPattern(board: string): string {
  const mirrored = board.replace(/(.)(.)(.)(.)/g, "$4$3$2$1");
  const [one, other] = [board, mirrored].map((it) => [...it].map((gem) => it.indexOf(gem)).join());
  return [one, other].sort().join();
}

/** The chance of clearing at par for a player who moves at random, but never strands a kind. */
function findChance(bits: Bits, solver: Solver): number {
  const left = solver.countMoves(bits);
  if (left === 0) return 1;
  const moves = listMoves(bits).filter(({ after }) => !hasStrandedGems(after));
  const shortest = moves.filter(({ after }) => solver.countMoves(after) === left - 1);
  return shortest.reduce((sum, { after }) => sum + findChance(after, solver), 0) / moves.length;
}

/** How far a board is from its recipe. It is 0 if the board fits. */
function measureMisfit(bits: Bits, [, , par, [low, high]]: Recipe, solver: Solver): number {
  const moves = solver.countMoves(bits);
  if (!Number.isFinite(moves)) return UNSOLVABLE;
  const chance = 100 * findChance(bits, solver);
  return 2 * Math.abs(moves - par) + Math.max(0, Math.log(low / chance), Math.log(chance / high));
}

/**
 * Few random deals fit a recipe, so each is improved step by step: a change is kept unless it
 * makes the board fit worse. Yields the gems in reading order once they fit, and nothing for
 * every other try.
 */
function* searchBoards(recipe: Recipe, source: Dice): Generator<number[] | undefined> {
  const [heights, kinds] = recipe;
  const count = countPlaces(heights);
  const anyKind = (): number => source.between(0, kinds - 1);
  for (;;) {
    // The boards that come from one deal have many positions in common.
    const solver = new Solver();
    let gems = Array.from({ length: count }, anyKind);
    let misfit = Number.POSITIVE_INFINITY;
    for (let tries = 0; tries < TRIES_A_DEAL && misfit > 0; tries++) {
      const next = changeGems(gems, anyKind, source);
      const bits = toBits(layOut(next, heights));
      const isStill = findCrushed(bits) === 0 && new Set(next).size === kinds;
      const nextMisfit = isStill ? measureMisfit(bits, recipe, solver) : Number.POSITIVE_INFINITY;
      if (nextMisfit <= misfit) [gems, misfit] = [next, nextMisfit];
      yield misfit === 0 ? gems : undefined;
    }
  }
}

/** Gives one gem another kind, or lets two gems change places. */
function changeGems(gems: number[], anyKind: () => number, source: Dice): number[] {
  const [one, other] = [source.between(0, gems.length - 1), source.between(0, gems.length - 1)];
  if (source.between(0, 1) === 0) return gems.with(one, anyKind());
  return gems.with(one, gems[other] as number).with(other, gems[one] as number);
}

function buildGrade(name: string, recipe: Recipe): Grade {
  const [heights, , par] = recipe;
  const source = dice(randomFrom(createHash("sha256").update(`clear ${name}`).digest()));
  const found = new Map<string, string>();
  let tries = 0;
  for (const gems of searchBoards(recipe, source)) {
    if (gems) found.set(toPattern(layOut(gems, heights)), encodeBoard(gems));
    if (++tries === MAX_TRIES || found.size === BOARDS_A_GRADE) break;
  }
  console.log(`Grade ${name}: ${found.size} boards in ${tries} tries`);
  return { heights, par, boards: [...found.values()].join(" ") };
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(RECIPES, name));
if (unknown)
  throw new Error(`There is no grade "${unknown}". Use ${Object.keys(RECIPES).join(", ")}.`);

const stored: Record<string, Grade | undefined> = GRADES;
const entries = Object.entries(RECIPES).map(([name, recipe]) => {
  const grade =
    asked.length === 0 || asked.includes(name) ? buildGrade(name, recipe) : stored[name];
  return [name, grade];
});
const json = JSON.stringify(Object.fromEntries(entries), null, 2);
// The formatter keeps a short list on one line.
writeFileSync(
  FILE,
  `${json.replace(/\[[^\]]*\]/g, (list) => `[${JSON.parse(list).join(", ")}]`)}\n`,
);
