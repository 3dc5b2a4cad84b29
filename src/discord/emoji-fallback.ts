import { type Piece, UNICODE_ART } from "../ui/art.ts";
import { type RestResult, refusesEmoji } from "./result.ts";

const EMOJI_IN_TEXT = /<:\w+:(\d+)>/g;

export interface KnownEmojis {
  findPiece(emojiId: string): Piece | undefined;
  noteRefusal(): void;
}

/** A button, or an option of a select. */
interface Control {
  emoji?: { id?: string };
  label?: string;
}

/**
 * Discord now and then refuses an emoji that it has. The whole message then goes out once more,
 * with each piece of our art replaced by its Unicode. A string as the payload is the body's JSON.
 */
export async function sendOrUseUnicode<Payload extends string | { body: object }, Body>(
  art: KnownEmojis,
  payload: Payload,
  send: (payload: Payload) => Promise<RestResult<Body>>,
): Promise<RestResult<Body>> {
  const result = await send(payload);
  if (!refusesEmoji(result)) return result;
  const json = typeof payload === "string" ? payload : JSON.stringify(payload.body);
  const plain = inUnicode(json, art);
  if (plain === json) return result;
  art.noteRefusal();
  const again = typeof payload === "object" ? { ...payload, body: JSON.parse(plain) } : plain;
  return send(again as Payload);
}

function inUnicode(json: string, art: KnownEmojis): string {
  return JSON.stringify(JSON.parse(json), (key, value: unknown) =>
    key === "content" && typeof value === "string"
      ? value.replace(EMOJI_IN_TEXT, (emoji, id) => art.findPiece(id)?.unicode ?? emoji)
      : controlInUnicode(value, art),
  );
}

function controlInUnicode(value: unknown, art: KnownEmojis): unknown {
  const control = value as Control | null | undefined;
  const piece = control?.emoji?.id && art.findPiece(control.emoji.id);
  if (!piece) return value;
  const { emoji, label } = UNICODE_ART.onButton(piece);
  return { ...control, emoji: emoji && { name: emoji }, label: control.label ?? label };
}
