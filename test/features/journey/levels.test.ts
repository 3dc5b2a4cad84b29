import { expect, test } from "vitest";
import { playLevel } from "../../../bench/simulation/levels.ts";
import { GAME_COMMANDS } from "../../../commands/index.ts";
import { CHAPTER_LENGTH, LEVELS } from "../../../src/features/journey/levels.ts";
import {
  canSkip,
  countStars,
  isOpen,
  suggestLevel,
} from "../../../src/features/journey/progress.ts";
import { chunks, mean } from "../../../src/lib/collections.ts";

const GAMES = GAME_COMMANDS.map(({ game }) => game);
const CHAPTERS = chunks(LEVELS, CHAPTER_LENGTH);

const playSeeds = (level, strength, count: number) =>
  Array.from({ length: count }, (_, seed) => playLevel(level, strength, `${level.id}:${seed}`)).map(
    ({ result }) => result.stars,
  );

test("each id is used once, and is short enough for a duel's buttons", () => {
  const ids = LEVELS.map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids) expect(id).toMatch(/^[a-z\d-]{1,10}$/);
});

test("every id that players may hold stars under still names a level of its game", () => {
  const released = {
    simon: ["simon", 14],
    tiles: ["memory", 15],
    cards: ["concentration", 15],
    gems: ["match3", 16],
  };
  for (const [prefix, [game, count]] of Object.entries(released))
    for (let serial = 1; serial <= count; serial++)
      expect(LEVELS.find(({ id }) => id === `${prefix}-${serial}`)?.game).toBe(game);
});

test("every chapter has every game", () => {
  for (const chapter of CHAPTERS)
    expect(new Set(chapter.map(({ game }) => game)).size).toBe(GAMES.length);
});

test.each(LEVELS)("$id fits its game's schema, and perfect play earns three stars", (level) => {
  const { levels } = GAMES.find(({ id }) => id === level.game);
  expect(levels.settings.parse(level.settings)).toEqual(level.settings);
  expect(Object.keys(level).sort()).toEqual(["game", "id", "number", "settings", "stars"]);
  expect(playSeeds(level, "perfect", 8)).toEqual(Array(8).fill(3));
});

test("the weak simulated player passes each level of the first chapter at most tries", () => {
  for (const level of CHAPTERS[0])
    expect(mean(playSeeds(level, "weak", 20).map(Math.sign)), level.id).toBeGreaterThan(0.6);
});

test("the middling one earns about two stars a level, and fewer late in each chapter", () => {
  const stars = CHAPTERS.map((some) => some.map((level) => mean(playSeeds(level, "middling", 12))));
  expect(Math.min(...stars.flat())).toBeGreaterThan(0.5);
  expect(mean(stars.flat())).toBeGreaterThan(1.9);
  expect(mean(stars.flat())).toBeLessThan(2.4);
  for (const some of stars) expect(mean(some.slice(-3))).toBeLessThan(mean(some.slice(0, 3)));
});

test("a level that is added or taken out costs a player neither stars nor their place", () => {
  const progress = new Map([
    ["taken-out", 3],
    [LEVELS[0].id, 2],
    [LEVELS[2].id, 1],
  ]);
  expect(countStars(progress)).toBe(6);
  expect(LEVELS.filter((level) => isOpen(progress, level))).toEqual(LEVELS.slice(0, 4));
  expect(suggestLevel(progress)).toBe(LEVELS[3]);
  expect(LEVELS.filter((level) => canSkip(progress, level))).toEqual([LEVELS[3]]);
});

test("after the last level, the map leads to the first of those with the fewest stars", () => {
  const progress = new Map(LEVELS.map(({ id, number }) => [id, number % 20 === 0 ? 1 : 3]));
  expect(suggestLevel(progress).number).toBe(20);
  expect(LEVELS.every((level) => isOpen(progress, level) && !canSkip(progress, level))).toBe(true);
});
