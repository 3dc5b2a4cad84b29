import type { ButtonLook } from "./blocks.ts";

/** One picture of our own, which the bot uploads as an emoji. Views name pieces, never emoji ids. */
export interface Piece {
  /** Files under art/, without ".svg", from the bottom layer up. */
  layers: readonly string[];
  /** What takes its place in text when it cannot be shown. */
  unicode: string;
  /** What takes its place on a button, if that is not `unicode` as an emoji. */
  standIn?: Face;
  /** Few boards show it, so it is uploaded last, and no board waits for it. */
  isRare?: boolean;
}

/** What a button shows. */
export type Face = Pick<ButtonLook, "emoji" | "label">;

export function piece(layers: string | readonly string[], unicode: string, standIn?: Face): Piece {
  return { layers: typeof layers === "string" ? [layers] : layers, unicode, standIn };
}

export function rarePiece(...parts: Parameters<typeof piece>): Piece {
  return { ...piece(...parts), isRare: true };
}

/** Shows the pieces of one message: all of them as drawn, or all of them in Unicode. */
export interface Art {
  /** False on a plain board, and until the pieces are uploaded. Such a view may add words. */
  isDrawn: boolean;
  inText(piece: Piece): string;
  onButton(piece: Piece): Face;
}

export const UNICODE_ART: Art = {
  isDrawn: false,
  inText: ({ unicode }) => unicode,
  onButton: ({ unicode, standIn }) => standIn ?? { emoji: unicode },
};

/** Knows which pieces Discord has. */
export interface ArtSource {
  /** `UNICODE_ART`, unless the whole set and the shared icons are uploaded. Sets are constants. */
  artFor(set?: readonly Piece[]): Art;
}

/** How a player wants their boards to look. */
export interface Look {
  /** Unicode and words in place of our art, for screen readers. */
  plain?: boolean;
  /** No more than four buttons to a row. */
  narrow?: boolean;
  /** The language of its words. Without one, they are English. */
  locale?: string;
}
