import type { Locator } from "playwright-core";
import { TAP } from "./tab.ts";

/** Plays a game of pairs with a perfect memory of what the buttons have shown. */
export class PairsPlayer {
  /** The faces seen and not yet matched, by position from 0. */
  readonly #seen = new Map<number, string>();
  #firstUnseen = 0;
  pairs = 0;

  /** One try. `turn` turns a tile up and returns its face. Returns whether it was a match. */
  async attempt(turn: (position: number) => Promise<string>) {
    const look = async (position: number) => {
      this.#seen.set(position, await turn(position));
      return position;
    };
    const known = [...this.#seen.keys()].find((position) => this.#twinOf(position) !== undefined);
    const first = await look(known ?? this.#firstUnseen++);
    const second = await look(this.#twinOf(first) ?? this.#firstUnseen++);
    if (this.#twinOf(first) !== second) return false;
    this.#seen.delete(first);
    this.#seen.delete(second);
    this.pairs++;
    return true;
  }

  #twinOf(position: number) {
    const face = this.#seen.get(position);
    return [...this.#seen].find(([other, its]) => other !== position && its === face)?.[0];
  }
}

export async function turnTile(board: Locator, position: number) {
  const tile = board.locator(".row button").nth(position);
  await tile.click(TAP);
  await tile.and(board.page().locator(":not([aria-busy])")).waitFor();
  // Our art is a picture with no text, and the alt text names its emoji.
  return tile.evaluate((it) => it.querySelector("img")?.alt ?? it.textContent);
}
