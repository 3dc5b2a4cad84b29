// Plays every level of the journey with simulated players, and prints the table of docs/journey.md.
// With --levels, it prints a line for each level too.

import { parseArgs } from "node:util";
import { CHAPTER_LENGTH, type JourneyLevel, LEVELS } from "../../src/features/journey/levels.ts";
import { chunks, mean } from "../../src/lib/collections.ts";
import { playLevel } from "./levels.ts";
import type { Strength } from "./player.ts";

const GAMES_A_LEVEL = 200;
const STRENGTHS: readonly Strength[] = ["weak", "middling", "strong"];

/** `stars` is the mean of the games that pass, which is what a player has when they move on. */
interface Figures {
  stars: number;
  games: number;
}

function measure(level: JourneyLevel, strength: Strength): Figures {
  const passes = Array.from({ length: GAMES_A_LEVEL }, (_, seed) =>
    playLevel(level, strength, `${level.id}:${seed}`),
  ).flatMap(({ result }) => result.stars || []);
  return { stars: mean(passes), games: GAMES_A_LEVEL / passes.length };
}

const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

const { values } = parseArgs({ options: { levels: { type: "boolean" } } });
const rows = LEVELS.map((level) => ({ level, by: STRENGTHS.map((it) => measure(level, it)) }));

function describe(some: typeof rows, strength: number): string {
  const figures = some.flatMap(({ by }) => by[strength] ?? []);
  const [stars, games] = [mean(figures.map((it) => it.stars)), mean(figures.map((it) => it.games))];
  return `${stars.toFixed(2)} (${games.toFixed(1)})`;
}

function printGroup(name: string | number, some: typeof rows): void {
  const ends = [some.slice(0, 1), some.slice(-1)].map((one) => describe(one, 1));
  printRow(name, ...STRENGTHS.map((_, strength) => describe(some, strength)), ...ends);
}

printRow("Chapter", "Weak", "Middling", "Strong", "Middling, first level", "Middling, last level");
for (const [index, some] of chunks(rows, CHAPTER_LENGTH).entries()) printGroup(index + 1, some);
printGroup("All", rows);
for (const row of values.levels ? rows : [])
  printRow(row.level.number, row.level.id, ...STRENGTHS.map((_, it) => describe([row], it)));
