import { createHash } from "node:crypto";
import fc from "fast-check";
import type { Setup, ViewContext } from "../../src/games/game.ts";
import { randomFrom } from "../../src/games/random.ts";
import type { Input } from "../../src/games/rules.ts";
import { UNICODE_ART } from "../../src/ui/art.ts";
import { Languages } from "../../src/ui/languages.ts";

export const t = new Languages().of();

/** Matches a message from the catalogue whose English holds these words. */
export const saying = (words: string) => ({
  asymmetricMatch: (message) => t(message).includes(words),
  toString: () => `saying ${words}`,
});

export const seeded = (seed: number | string) =>
  randomFrom(createHash("sha256").update(String(seed)).digest());

export const anyRandom = fc.integer().map(seeded);

/** Keeps property tests repeatable and quick. */
export const SEEDED = { seed: 20261225, numRuns: 100 };

export const setup = (changes: Partial<Setup> = {}): Setup => ({
  random: seeded(1),
  options: {},
  slot: "solo",
  seats: 1,
  skipTitleScreen: true,
  ...changes,
});

export const input = (action: string, changes: Partial<Input> = {}): Input => ({
  action,
  seat: 0,
  at: 0,
  elapsed: 0,
  ...changes,
});

export const viewContext = <Cue>(changes: Partial<ViewContext<Cue>> = {}): ViewContext<Cue> => ({
  t,
  art: UNICODE_ART,
  narrow: false,
  slot: "solo",
  players: [{ id: "1", name: "Ann" }],
  move: (action) => `move:${action}`,
  links: {
    start: "start",
    close: "close",
    games: "games",
    load: "load",
    to: (button) => `to:${button}`,
  },
  now: 0,
  elapsed: 0,
  practice: false,
  ...changes,
});
