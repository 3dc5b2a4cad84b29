import { RESTJSONErrorCodes } from "discord-api-types/v10";
import { ApiError, refusal } from "../base/errors.ts";
import type { StoredEmoji } from "../content/emojis.ts";
import { emojiChangeBody, newEmojiBody } from "../validation/emoji-body.ts";
import { parseBody } from "../validation/parse.ts";
import { userPayload } from "../world/account.ts";
import type { Call, Handler, Route } from "./route.ts";

const CREATED = 201;

function describe({ state }: Call, { id, name }: StoredEmoji): object {
  const fixed = { require_colons: true, managed: false, animated: false, available: true };
  return { id, name, user: userPayload(state.bot), roles: [], ...fixed };
}

function requireEmoji({ state, params }: Call): StoredEmoji {
  const emoji = state.emojis.find(params.emoji ?? "");
  if (emoji) return emoji;
  throw new ApiError(404, { message: "Unknown Emoji", code: RESTJSONErrorCodes.UnknownEmoji });
}

function list(call: Call): object {
  return { items: call.state.emojis.all.map((emoji) => describe(call, emoji)) };
}

function create(call: Call): object {
  const { name, image } = parseBody(newEmojiBody, call.body, []);
  const emoji = call.state.emojis.add(name, image);
  call.status = CREATED;
  return describe(call, emoji);
}

function rename(call: Call): object {
  const emoji = requireEmoji(call);
  call.state.emojis.rename(emoji, parseBody(emojiChangeBody, call.body, []).name ?? emoji.name);
  return describe(call, emoji);
}

function remove(call: Call): undefined {
  call.state.emojis.delete(requireEmoji(call).id);
}

/** Each method has a bucket of its own, and serves only the bot's own application. */
function guarded(handler: Handler): Handler {
  return (call) => {
    const isHidden = call.state.profile === "worst" && handler === create;
    if (isHidden) call.limits.spendHidden("newEmojis", handler);
    else call.limits.spend("emoji", handler, call.headers);
    if (call.params.application !== call.state.bot.id) throw refusal("missingAccess");
    return handler(call);
  };
}

export const emojiRoutes: readonly Route[] = [
  {
    name: "/applications/:application/emojis",
    auth: "bot",
    methods: { GET: guarded(list), POST: guarded(create) },
  },
  {
    name: "/applications/:application/emojis/:emoji",
    auth: "bot",
    methods: {
      GET: guarded((call) => describe(call, requireEmoji(call))),
      PATCH: guarded(rename),
      DELETE: guarded(remove),
    },
  },
];
