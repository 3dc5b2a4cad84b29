import { type Piece, UNICODE_ART } from "../../ui/art.ts";

const EMOJI_IN_TEXT = /<:\w+:(\d+)>/g;

type FindPiece = (emojiId: string) => Piece | undefined;

/** A button or an option of a select. */
interface WithEmoji {
  emoji?: { id?: string };
  label?: string;
}

/**
 * A request's JSON with each piece of our art replaced by its Unicode. It is undefined if the JSON
 * shows no art, since sending the same again would not help.
 */
export function inUnicode(json: string, pieceOf: FindPiece): string | undefined {
  const plain = JSON.stringify(JSON.parse(json), (key, value: unknown) =>
    key === "content" && typeof value === "string"
      ? value.replace(EMOJI_IN_TEXT, (emoji, id) => pieceOf(id)?.unicode ?? emoji)
      : controlInUnicode(value, pieceOf),
  );
  return plain === json ? undefined : plain;
}

function controlInUnicode(value: unknown, pieceOf: FindPiece): unknown {
  const control = value as WithEmoji | null | undefined;
  const piece = control?.emoji?.id && pieceOf(control.emoji.id);
  if (!piece) return value;
  const { emoji, label } = UNICODE_ART.onButton(piece);
  return { ...control, emoji: emoji && { name: emoji }, label: control.label ?? label };
}
