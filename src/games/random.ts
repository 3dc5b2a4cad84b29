import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/**
 * A generator's whole state, as plain JSON. It has 128 bits: a 32-bit seed could not reach every
 * deal, and a player could search it from the tiles on show.
 */
export type Random = readonly number[];

/** A generator for the length of one move. Put `state()` back in the game's state afterwards. */
export interface Dice {
  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
  state(): Random;
}

export function dice(random: Random): Dice {
  const generator = xoroshiro128plusFromState(random);
  const between = (low: number, high: number): number => uniformInt(generator, low, high);
  return {
    between,
    pick: <T>(items: readonly T[]): T => items[between(0, items.length - 1)] as T,
    shuffled<T>(items: readonly T[]): T[] {
      const left = [...items];
      return items.flatMap(() => left.splice(between(0, left.length - 1), 1));
    },
    state: () => generator.getState(),
  };
}

/** Takes the first 16 bytes of a hash or of random data. */
export function randomFrom(bytes: Uint8Array): Random {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return [0, 4, 8, 12].map((offset) => view.getInt32(offset));
}
