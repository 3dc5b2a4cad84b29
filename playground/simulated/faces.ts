import { UNICODE_ART } from "../../src/ui/art.ts";
import type { Button } from "../discord/index.ts";
import { piecesByName } from "./pieces.ts";

const PIECES = piecesByName();

/** The button as it would look without our art, so that one player can read every board. */
export function inUnicode(button: Button): Button {
  const piece = PIECES.get(button.emoji);
  if (!piece) return button;
  const { emoji = "", label = button.label } = UNICODE_ART.onButton(piece);
  return { ...button, emoji: String(emoji), label };
}

export function textInUnicode(text: string): string {
  return text.replace(/<:(\w+):\d+>/g, (emoji, name: string) => PIECES.get(name)?.unicode ?? emoji);
}

/** The custom id of the button for one of a game's actions, which may have no label. */
export function idOfAction(buttons: readonly Button[], action: string): string {
  return buttons.find(({ customId }) => customId.endsWith(`:${action}`))?.customId ?? action;
}
