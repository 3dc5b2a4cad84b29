import { concentration } from "../../../src/games/concentration/index.ts";
import { memory } from "../../../src/games/memory/index.ts";

const STARS = { two: 2, three: 0 };

/** One level of each kind. */
export const RULES = [
  [memory, { pairs: 5 }],
  [memory, { pairs: 12 }],
  [memory, { pairs: 7, swap: true }],
  [memory, { pairs: 6, lookSeconds: 8 }],
  [memory, { pairs: 6, lookSeconds: 8, mirror: true }],
  [memory, { triples: 5 }],
  [memory, { triples: 8, lookSeconds: 8 }],
  [concentration, { pairs: 8 }],
  [concentration, { pairs: 6, colour: "same" }],
  [concentration, { pairs: 8, colour: "opposite" }],
  [concentration, { pairs: 6, sum: 10 }],
  [concentration, { pairs: 7, sum: 11, colour: "same" }],
  [concentration, { pairs: 6, sum: 12, colour: "opposite" }],
] as const;

export const toLevel = (game, settings) => ({ game: game.id, settings, stars: STARS });
