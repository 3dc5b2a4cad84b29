import { createHash } from "node:crypto";
import { bestVisibleMove } from "../src/games/match3/cascade.ts";
import { PUZZLE_GRID as GRID, type Swap, unpack } from "../src/games/match3/grid.ts";
import { type Position, swapGems } from "../src/games/match3/position.ts";
import {
  countStars,
  firstPosition,
  PUZZLE_KINDS,
  PUZZLE_MOVES,
} from "../src/games/match3/puzzle/rules.ts";
import { findMoves } from "../src/games/match3/runs.ts";
import { type Dice, dice, type Random, randomFrom } from "../src/games/random.ts";
import { mean } from "../src/lib/collections.ts";

// Prints the comparison behind docs/gemfall.md: npx tsx bench/puzzle-simulation.ts [deals]

const DEALS = Number(process.argv[2] ?? 200);
const KINDS = [3, 4, 5, 6];
const LENGTHS = [10, 15, 20];
/** How many possible refills the planner imagines for each move. */
const GUESSES = 4;

type Strategy = (position: Position, luck: Dice) => Swap;

const seeded = (seed: string): Random => randomFrom(createHash("sha256").update(seed).digest());
const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
const percent = (flags: boolean[], digits = 0): string =>
  `${(100 * mean(flags.map(Number))).toFixed(digits)}%`;
const listSwaps = ({ board }: Position): Swap[] =>
  [...findMoves(unpack(board), GRID)].map(({ swap }) => swap);

const STRATEGIES = {
  random: (position, luck) => luck.pick(listSwaps(position)),
  reference: ({ board }) => bestVisibleMove(GRID, unpack(board)).swap,
  // It plays each move on refills of its own invention, so it sees no more than a player does.
  planner(position, luck) {
    const invent = (): Random => position.random.map(() => luck.between(1, 2 ** 31 - 1));
    const guesses = Array.from({ length: GUESSES }, () => ({
      ...position,
      streams: undefined,
      random: invent(),
    }));
    const worth = (after: Position): number =>
      after.score + bestVisibleMove(GRID, unpack(after.board)).points;
    return listSwaps(position)
      .map((swap) => ({ swap, worth: mean(guesses.map((it) => worth(swapGems(GRID, it, swap)))) }))
      .reduce((best, move) => (move.worth >= best.worth ? move : best)).swap;
  },
} satisfies Record<string, Strategy>;

/** For each deal, the position after each number of moves. */
function playAll(kinds: number, strategy: Strategy): Position[][] {
  return Array.from({ length: DEALS }, (_, deal) => {
    const luck = dice(seeded(`player ${deal}`));
    let position = firstPosition(seeded(`deal ${deal}`), kinds);
    const game = [position];
    while (position.moves < Math.max(...LENGTHS)) {
      position = swapGems(GRID, position, strategy(position, luck));
      game.push(position);
    }
    return game;
  });
}

const scoresAt = (games: Position[][], moves: number): number[] =>
  games.map((game) => game[moves]?.score ?? 0);
const wins = (ours: number[], theirs: number[]): string =>
  percent(ours.map((score, deal) => score > (theirs[deal] ?? 0)));
const print = (...cells: unknown[]): void => console.log(`| ${cells.join(" | ")} |`);

print(
  "Kinds",
  "Moves",
  "Legal moves",
  "Reshuffles",
  "Random",
  "Reference",
  "Planner",
  "Reference beats random",
  "Planner beats random",
  "Planner beats reference",
);
const starRows: string[][] = [];
for (const kinds of KINDS) {
  const played = Object.values(STRATEGIES).map((strategy) => playAll(kinds, strategy));
  for (const moves of LENGTHS) {
    const scores = played.map((games) => scoresAt(games, moves));
    const [random = [], reference = [], planner = []] = scores;
    const positions = played[1]?.flatMap((game) => game.slice(1, moves + 1)) ?? [];
    const legal = mean(positions.map((it) => listSwaps(it).length)).toFixed(1);
    const reshuffles = percent(
      positions.map(({ notice }) => notice === "reshuffled"),
      1,
    );
    print(
      kinds,
      moves,
      legal,
      reshuffles,
      ...scores.map(median),
      wins(reference, random),
      wins(planner, random),
      wins(planner, reference),
    );
    if (kinds !== PUZZLE_KINDS || moves !== PUZZLE_MOVES) continue;
    for (const [name, own] of Object.entries({ random, planner })) {
      const stars = own.map((score, deal) => countStars({ score, par: reference[deal] ?? 0 }));
      starRows.push([name, ...[1, 2, 3].map((count) => percent(stars.map((it) => it === count)))]);
    }
  }
}
print("Player", "One star", "Two stars", "Three stars");
for (const cells of starRows) print(...cells);
