import { refusal } from "../base/errors.ts";
import { type Interaction, TOKEN_LIFETIME } from "../interactions/interaction.ts";
import { editMessage, isPlaceholder, postMessage, readDraft } from "../world/compose.ts";
import { messagePayload } from "../world/message-payload.ts";
import type { Message } from "../world/model.ts";
import type { Call, Route } from "./route.ts";
import { checkUploads, editable, existing, placeAnswer } from "./targets.ts";

const MAX_USER_INSTALL_FOLLOW_UPS = 5;

/** Edits and follow-ups share one bucket for each interaction. */
function useToken(call: Call): Interaction {
  const { state, interaction, params, limits, headers } = call;
  if (params.application !== state.bot.id) throw refusal("unknownWebhook");
  if (!interaction || state.clock.now() - interaction.createdAt > TOKEN_LIFETIME) {
    throw refusal("invalidToken");
  }
  if (!interaction.acknowledged) throw refusal("unknownWebhook");
  // The documents exempt these routes from the global limit, and one report says otherwise.
  if (state.profile === "worst") limits.spend("global", state.bot, headers);
  limits.spend("webhook", interaction, headers);
  checkUploads(call, interaction);
  return interaction;
}

function target(call: Call): Message {
  const { original, followUps } = useToken(call);
  const id = call.params.message;
  return existing(id ? [original, ...followUps].find((message) => message?.id === id) : original);
}

function followUp(call: Call): object {
  const { state, limits, headers } = call;
  const interaction = useToken(call);
  const { original, channel, followUps } = interaction;
  const draft = readDraft(call, "token");
  // Discord still treats the first follow-up to a deferred reply as its edit.
  if (original && !original.deleted && isPlaceholder(original)) {
    editMessage(state, original, draft);
    return messagePayload(state, original);
  }
  if (!channel.hasBot && followUps.length >= MAX_USER_INSTALL_FOLLOW_UPS) {
    throw refusal("tooManyFollowUps");
  }
  limits.spendHidden("tokenMessages", channel);
  limits.spend("followUps", channel, headers);
  const message = postMessage(state, placeAnswer(interaction, draft.body.flags), draft);
  followUps.push(message);
  return messagePayload(state, message);
}

const messageMethods: Route["methods"] = {
  GET: (call) => messagePayload(call.state, target(call)),
  PATCH(call) {
    const message = editable(target(call));
    call.limits.spendHidden("tokenMessages", message.channel);
    editMessage(call.state, message, readDraft(call, "token"));
    return messagePayload(call.state, message);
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
