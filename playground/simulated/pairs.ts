import { ButtonStyle } from "discord-api-types/v10";
import type { Dice } from "../../src/games/random.ts";
import type { Button } from "../discord/index.ts";
import { inUnicode } from "./faces.ts";

export const PLAY_AGAIN = "Play again";
const CARD = /^(\w)([♠♥♣♦])$/;

/** What a tile shows if it is face up: a picture, or a card such as "7♥". */
export function readFace({ emoji, label }: Button): string | undefined {
  return emoji || CARD.test(label) ? label + emoji : undefined;
}

/** A face-down tile shows a number or, on Gamecord's board, a zero-width space. */
const isTile = (button: Button): boolean =>
  readFace(button) !== undefined || /^(\d+|\u200b)$/.test(button.label);

/** Whether two faces match, by the rule above the board. */
export function facesMatch(text: string, one?: string, other?: string): boolean {
  const [first, second] = [one, other].map((face) => CARD.exec(face ?? ""));
  if (!first || !second) return one !== undefined && one === other;
  const sum = /up to (\d+)/.exec(text)?.[1];
  const ranksMatch = sum
    ? Number(first[1]) + Number(second[1]) === Number(sum)
    : first[1] === second[1];
  const isOneColour = /[♥♦]/.test(first[0]) === /[♥♦]/.test(second[0]);
  if (/Same colou?r|rank and colou?r/.test(text)) return ranksMatch && isOneColour;
  return ranksMatch && !(isOneColour && /red and (one )?black/i.test(text));
}

/**
 * Turns any tile first, and then a match for it if one has been seen. `seen` is the player's memory
 * of this board, by position, and `text` holds a level's rule. Undefined means that the game is over.
 */
export function chooseTile(
  buttons: readonly Button[],
  seen: Map<number, string>,
  dice: Dice,
  text = "",
): Button | undefined {
  if (buttons.some(({ label }) => label === PLAY_AGAIN)) return undefined;
  const tiles = buttons.map(inUnicode).filter(isTile);
  for (const [position, tile] of tiles.entries()) {
    const face = readFace(tile);
    if (face) seen.set(position, face);
  }
  const isUp = (tile: Button): boolean => tile.style === ButtonStyle.Primary && !!readFace(tile);
  const isOpen = (tile: Button): boolean =>
    !tile.disabled && tile.style !== ButtonStyle.Success && !isUp(tile);
  const wanted = seen.get(tiles.findIndex(isUp));
  const match = tiles.find((tile, at) => isOpen(tile) && facesMatch(text, wanted, seen.get(at)));
  const open = tiles.filter(isOpen);
  return match ?? (open.length > 0 ? dice.pick(open) : undefined);
}
