import { RESTJSONErrorCodes } from "discord.js";
import { type Piece, UNICODE_ART } from "../ui/art.ts";
import type { Refusal } from "./refusal.ts";

const EMOJI_IN_TEXT = /<:\w+:(\d+)>/g;

export interface KnownEmojis {
  pieceOf(emojiId: string): Piece | undefined;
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
export async function sendOrUseUnicode<Payload extends string | { body: object }, Outcome>(
  art: KnownEmojis,
  payload: Payload,
  send: (payload: Payload) => Promise<Outcome>,
): Promise<Outcome> {
  const outcome = await send(payload);
  if (!refusesEmoji(outcome)) return outcome;
  const json = typeof payload === "string" ? payload : JSON.stringify(payload.body);
  const plain = inUnicode(json, art);
  if (plain === json) return outcome;
  art.noteRefusal();
  const again = typeof payload === "object" ? { ...payload, body: JSON.parse(plain) } : plain;
  return send(again as Payload);
}

function refusesEmoji(outcome: unknown): boolean {
  const { code, reason = "" } = outcome as Partial<Refusal>;
  return code === RESTJSONErrorCodes.InvalidFormBodyOrContentType && /emoji/i.test(reason);
}

function inUnicode(json: string, art: KnownEmojis): string {
  return JSON.stringify(JSON.parse(json), (key, value: unknown) =>
    key === "content" && typeof value === "string"
      ? value.replace(EMOJI_IN_TEXT, (emoji, id) => art.pieceOf(id)?.unicode ?? emoji)
      : controlInUnicode(value, art),
  );
}

function controlInUnicode(value: unknown, art: KnownEmojis): unknown {
  const control = value as Control | null | undefined;
  const piece = control?.emoji?.id && art.pieceOf(control.emoji.id);
  if (!piece) return value;
  const { emoji, label } = UNICODE_ART.onButton(piece);
  return { ...control, emoji: emoji && { name: emoji }, label: control.label ?? label };
}
