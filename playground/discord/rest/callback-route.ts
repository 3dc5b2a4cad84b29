import {
  InteractionResponseType as Callback,
  InteractionType,
  MessageFlags,
} from "discord-api-types/v10";
import * as z from "zod";
import { invalidField, refusal } from "../base/errors.ts";
import { ACKNOWLEDGE_WITHIN, type Interaction } from "../interactions/interaction.ts";
import { openModal } from "../interactions/modal.ts";
import type { Result } from "../interactions/outcome.ts";
import { parseBody } from "../validation/parse.ts";
import { editMessage, postMessage, postPlaceholder, readDraft } from "../world/compose.ts";
import { messagePayload } from "../world/message-payload.ts";
import type { Call, Route } from "./route.ts";
import { checkUploads, editable, existing, placeAnswer } from "./targets.ts";

const DATA = ["data"];
const callbackBody = z.object({ type: z.int(), data: z.unknown().optional() });

function allowedCallbacks({ type, source }: Interaction): Callback[] {
  return [
    Callback.ChannelMessageWithSource,
    Callback.DeferredChannelMessageWithSource,
    ...(source ? [Callback.DeferredMessageUpdate, Callback.UpdateMessage] : []),
    ...(type === InteractionType.ModalSubmit ? [] : [Callback.Modal]),
  ];
}

function apply(call: Call, interaction: Interaction, type: Callback, data: unknown): Result {
  const { state, uploads } = call;
  if (type === Callback.Modal) return { kind: "modal", modal: openModal(interaction, data, DATA) };
  if (type === Callback.DeferredMessageUpdate) {
    return { kind: "acknowledged", message: interaction.source };
  }
  checkUploads(call, interaction);
  const draft = readDraft({ body: data, uploads }, "token", DATA);
  if (type === Callback.UpdateMessage) {
    const message = editable(existing(interaction.source));
    editMessage(state, message, draft);
    return { kind: "updated", message };
  }
  const placement = placeAnswer(interaction, draft.body.flags);
  if (type === Callback.ChannelMessageWithSource) {
    return { kind: "replied", message: postMessage(state, placement, draft) };
  }
  if ((draft.body.flags ?? 0) & ~MessageFlags.Ephemeral) {
    const message = "A deferred reply takes no flag but EPHEMERAL";
    throw invalidField([...DATA, "flags"], "MESSAGE_FLAGS_INVALID", message);
  }
  return { kind: "deferred", message: postPlaceholder(state, placement) };
}

function describe(call: Call, { id, type }: Interaction, result: Result): object {
  const { kind, message, callbackType } = result;
  const shown = message && (kind === "replied" || kind === "updated");
  return {
    interaction: {
      id,
      type,
      response_message_id: message?.id,
      response_message_loading: message && kind === "deferred",
      response_message_ephemeral: message?.private,
    },
    resource: {
      type: callbackType,
      message: shown ? messagePayload(call.state, message) : undefined,
    },
  };
}

function acknowledge(call: Call): object | undefined {
  const { interaction, state } = call;
  if (!interaction || interaction.id !== call.params.interaction)
    throw refusal("unknownInteraction");
  if (interaction.acknowledged) throw refusal("acknowledged");
  const { settle, createdAt } = interaction;
  if (!settle || state.clock.now() - createdAt > ACKNOWLEDGE_WITHIN)
    throw refusal("unknownInteraction");

  const { type, data } = parseBody(callbackBody, call.body, []);
  const allowed = allowedCallbacks(interaction);
  if (!allowed.includes(type)) {
    throw invalidField(
      ["type"],
      "BASE_TYPE_CHOICES",
      `Value must be one of {${allowed.join(", ")}}.`,
    );
  }
  const result = { ...apply(call, interaction, type, data), callbackType: type };
  interaction.acknowledged = true;
  interaction.original = result.message;
  settle(result);
  const wanted = /^(true|1)$/i.test(call.query.get("with_response") ?? "");
  return wanted ? describe(call, interaction, result) : undefined;
}

export const callbackRoute: Route = {
  name: "/interactions/:interaction/:token/callback",
  auth: "token",
  methods: { POST: acknowledge },
};
