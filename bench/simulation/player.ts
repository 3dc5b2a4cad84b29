import type { Level } from "../../src/games/level.ts";
import type { Random } from "../../src/games/random.ts";
import type { Result } from "../../src/games/rules.ts";

/** The first three have a limited memory or a limited search. "perfect" has neither limit. */
export type Strength = "weak" | "middling" | "strong" | "perfect";

export interface SimulatedGame {
  result: Result;
  taps: number;
}

/** Plays a level through the game's real rules. `luck` decides what the player forgets or guesses. */
export type SimulatedPlayer = (
  level: Level,
  strength: Strength,
  seeds: { deal: Random; luck: Random },
) => SimulatedGame;
