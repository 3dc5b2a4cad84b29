import { setTimeout as delay } from "node:timers/promises";
import { type APIMessage, DiscordAPIError, type REST, RESTEvents, Routes } from "discord.js";
import { messageBody } from "../discord/bodies.ts";
import { LIGHT_MS } from "../games/simon/frames.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { text } from "../ui/blocks.ts";
import { describeLimitHeaders } from "./rehearsal/message.ts";

const EDITS = 8;

/** Takes an id, a mention or a link, as Discord's menus copy them. */
export function parseChannelId(option: string, typed: string): string {
  const id = /(?:channels\/[^/]+\/|^[\s<#]*)(\d{17,20})/.exec(typed)?.[1];
  if (id) return id;
  throw new OperatorError(
    `${option} takes a channel's link or id. Right-click the channel and copy it.`,
  );
}

/** Posts a message, edits it at Simon's pace and deletes it, printing each answer's rate limits. */
export async function tryChannel(
  rest: REST,
  channelId: string,
  print: (line: string) => void,
): Promise<string> {
  rest.on(RESTEvents.Response, ({ method }, { status, headers }) => {
    print(`      ${method} ${status} x-ratelimit: ${describeLimitHeaders(headers)}`);
  });
  try {
    const slowest = await postAndEdit(rest, channelId);
    const pace = slowest > LIGHT_MS ? "could not keep" : "kept";
    return (
      `posted, edited ${EDITS} times and deleted. It ${pace} a pace of ${LIGHT_MS} ms: ` +
      `the slowest edit took ${Math.round(slowest)} ms, with any wait for the channel's bucket. ` +
      "Simon itself edits by interaction token, which has a bucket of its own"
    );
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) throw error;
    throw new OperatorError(
      `Discord answered "${error.message}" (${error.code}). ` +
        "Check the id, and that the bot has View Channel and Send Messages there.",
    );
  }
}

async function postAndEdit(rest: REST, channelId: string): Promise<number> {
  const frame = (edit: number) => ({
    body: messageBody([text(`Tiletone's doctor is timing edits: ${edit} of ${EDITS}.`)]),
  });
  const { id } = (await rest.post(Routes.channelMessages(channelId), frame(0))) as APIMessage;
  const route = Routes.channelMessage(channelId, id);
  let slowest = 0;
  try {
    for (let edit = 1; edit <= EDITS; edit++) {
      const [pace, sentAt] = [delay(LIGHT_MS), performance.now()];
      await rest.patch(route, frame(edit));
      slowest = Math.max(slowest, performance.now() - sentAt);
      await pace;
    }
  } finally {
    await rest.delete(route);
  }
  return slowest;
}
