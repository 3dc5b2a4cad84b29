import { createHash } from "node:crypto";
import { type Dice, dice, randomFrom } from "../src/games/random.ts";

export function seeded(seed: string): Dice {
  return dice(randomFrom(createHash("sha256").update(seed).digest()));
}
