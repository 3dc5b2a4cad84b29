import { refusal } from "../errors.ts";
import { type Interaction, TOKEN_LIFETIME } from "../interactions/interaction.ts";
import { editMessage, isPlaceholder, postMessage, readDraft } from "../messages/compose.ts";
import type { Message } from "../messages/message.ts";
import { messagePayload } from "../messages/payload.ts";
import type { Call, Route } from "./route.ts";
import { existing, placeAnswer } from "./targets.ts";

const MAX_USER_INSTALL_FOLLOW_UPS = 5;

/** Edits and follow-ups share one bucket for each interaction. */
function useToken({ hub, interaction, params, limits, headers }: Call): Interaction {
  if (params.application !== hub.bot.id) throw refusal("unknownWebhook");
  if (!interaction || hub.clock.now() - interaction.createdAt > TOKEN_LIFETIME) {
    throw refusal("invalidToken");
  }
  if (!interaction.acknowledged) throw refusal("unknownWebhook");
  limits.spend("webhook", interaction, headers);
  return interaction;
}

function target(call: Call): Message {
  const { original, followUps } = useToken(call);
  const id = call.params.message;
  return existing(id ? [original, ...followUps].find((message) => message?.id === id) : original);
}

function followUp(call: Call): object {
  const { hub, limits, headers } = call;
  const interaction = useToken(call);
  const { original, channel, followUps } = interaction;
  const draft = readDraft(call, "token");
  // Discord still treats the first follow-up to a deferred reply as its edit.
  if (original && !original.deleted && isPlaceholder(original)) {
    editMessage(hub, original, draft);
    return messagePayload(hub, original);
  }
  if (!channel.hasBot && followUps.length >= MAX_USER_INSTALL_FOLLOW_UPS) {
    throw refusal("tooManyFollowUps");
  }
  limits.spend("followUps", channel, headers);
  const message = postMessage(hub, placeAnswer(interaction, draft.body.flags), draft);
  followUps.push(message);
  return messagePayload(hub, message);
}

const messageMethods: Route["methods"] = {
  GET: (call) => messagePayload(call.hub, target(call)),
  PATCH(call) {
    const message = target(call);
    editMessage(call.hub, message, readDraft(call, "token"));
    return messagePayload(call.hub, message);
  },
  DELETE(call) {
    target(call).delete();
    return undefined;
  },
};

export const webhookRoutes: readonly Route[] = [
  {
    name: "/webhooks/:application/:token/messages/@original",
    auth: "token",
    methods: messageMethods,
  },
  {
    name: "/webhooks/:application/:token/messages/:message",
    auth: "token",
    methods: messageMethods,
  },
  { name: "/webhooks/:application/:token", auth: "token", methods: { POST: followUp } },
];
