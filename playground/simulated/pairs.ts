import { ButtonStyle } from "discord-api-types/v10";
import type { Dice } from "../../src/games/random.ts";
import type { Button } from "../discord/index.ts";
import { inUnicode } from "./faces.ts";

export const PLAY_AGAIN = "Play again";
/** A tile shows a picture, a number or, on Gamecord's board, a zero-width space. */
const isTile = ({ emoji, label }: Button): boolean => emoji !== "" || /^(\d+|\u200b)$/.test(label);

/**
 * Turns any tile first, and then its twin if that has been seen. `seen` is the player's memory of
 * this board, by position. Undefined means that the game is over.
 */
export function chooseTile(
  buttons: readonly Button[],
  seen: Map<number, string>,
  dice: Dice,
): Button | undefined {
  if (buttons.some(({ label }) => label === PLAY_AGAIN)) return undefined;
  const tiles = buttons.map(inUnicode).filter(isTile);
  for (const [position, tile] of tiles.entries()) {
    if (tile.emoji) seen.set(position, tile.label + tile.emoji);
  }
  const first = tiles.findIndex(({ style }) => style === ButtonStyle.Primary);
  const isOpen = ({ disabled, style }: Button, position: number): boolean =>
    !disabled && style !== ButtonStyle.Success && position !== first;
  const wanted = seen.get(first);
  const twin = wanted && tiles.find((tile, at) => isOpen(tile, at) && seen.get(at) === wanted);
  const open = tiles.filter(isOpen);
  return twin || (open.length > 0 ? dice.pick(open) : undefined);
}
