import * as z from "zod";
import { MINUTE } from "../../../src/lib/clock.ts";
import { parseBody, text } from "../validation/parse.ts";
import type { Channel, Message } from "../world/model.ts";
import type { Call } from "./route.ts";

/** Discord says only "a few minutes", so this is the least that those words can mean. */
const NONCE_LIFE = 3 * MINUTE;

const NONCE = z.object({
  nonce: z.union([text(0, 25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
});

/** A WeakMap, so that a nonce is freed with its message. */
const NONCES = new WeakMap<Message, string>();

/** Posts a message, unless the request enforces a nonce that a recent one has. Then that is the answer. */
export function postOnce({ body, state }: Call, channel: Channel, post: () => Message): Message {
  const { nonce, enforce_nonce } = parseBody(NONCE, body ?? {}, []);
  if (nonce === undefined || nonce === null) return post();
  const isSame = (message: Message): boolean =>
    NONCES.get(message) === String(nonce) && state.clock.now() - message.createdAt < NONCE_LIFE;
  const message = (enforce_nonce && channel.messages.findLast(isSame)) || post();
  NONCES.set(message, String(nonce));
  return message;
}
