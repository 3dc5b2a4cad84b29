import { createHash } from "node:crypto";
import type { Level } from "../../src/games/level.ts";
import { type Random, randomFrom } from "../../src/games/random.ts";
import { playClearLevel } from "./clear.ts";
import { playPairs } from "./pairs.ts";
import type { SimulatedGame, SimulatedPlayer, Strength } from "./player.ts";
import { playSimonLevel } from "./simon.ts";

const PLAYERS: Readonly<Record<string, SimulatedPlayer>> = {
  simon: playSimonLevel,
  memory: playPairs,
  concentration: playPairs,
  match3: playClearLevel,
};

const toRandom = (seed: string): Random => randomFrom(createHash("sha256").update(seed).digest());

/** One seeded game of a level of any game. Every strength gets the same deal from one seed. */
export function playLevel(level: Level, strength: Strength, seed: string): SimulatedGame {
  const play = PLAYERS[level.game];
  if (!play) throw new Error(`No simulated player knows ${level.game}.`);
  return play(level, strength, { deal: toRandom(`deal:${seed}`), luck: toRandom(`luck:${seed}`) });
}
