import type { Dice } from "../../src/games/random.ts";
import { seeded } from "../seeded.ts";

export interface Luck extends Dice {
  /** True this many times in a hundred. */
  chance(percent: number): boolean;
}

/** Each purpose has a stream of its own, so that one player's timing never shifts another's luck. */
export function luckFor(seed: number, purpose: string): Luck {
  const source = seeded(`${seed}:${purpose}`);
  return { ...source, chance: (percent) => source.between(1, 100) <= percent };
}
