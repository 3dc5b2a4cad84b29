import {
  type APIInteraction,
  type APIModalSubmitInteraction,
  ComponentType,
  InteractionType,
} from "discord-api-types/v10";
import type { ApiRequest, LocalDiscord } from "../../../playground/discord/index.ts";
import type { PlayRecord } from "./record.ts";
import { moveButton, stampOf } from "./sight.ts";

export const CALLBACK = "/interactions/:interaction/:token/callback";

/** Feeds the record with all that crosses Discord. Call it once the fault hooks are in place. */
export function watch(discord: LocalDiscord, record: PlayRecord): void {
  const { faults, events } = discord;
  const { rest, event } = faults;
  // Discord carries out a request in the same turn as it asks for its fault.
  let request: ApiRequest | undefined;
  faults.rest = (arrived) => {
    request = arrived;
    return rest?.(arrived);
  };
  faults.event = (sent) => {
    if (sent.name === "INTERACTION_CREATE") noteMove(record, sent.data as APIInteraction);
    return event?.(sent);
  };
  events.on("message", ({ id, origin, frame }, change) => {
    if (change === "deleted") return;
    record.shown({
      messageId: id,
      owner: origin?.account.id ?? "",
      isDaily: origin?.commandName === "daily",
      frame: { text: frame.text, buttons: frame.buttons, components: frame.components },
      at: frame.at,
      carrier: request?.interactionId ? BigInt(request.interactionId) : undefined,
      answers: request?.route === CALLBACK,
    });
  });
}

function noteMove(record: PlayRecord, interaction: APIInteraction): void {
  const { type, data, id, member, message } = interaction;
  const button = data && "custom_id" in data ? moveButton(data.custom_id) : undefined;
  if (!button) return;
  record.sent(button.id, {
    id: BigInt(id),
    by: member?.user.global_name ?? "",
    stamp: stampOf(message?.components, button.version),
    action: button.action,
    typed: type === InteractionType.ModalSubmit ? typedIn(interaction) : undefined,
  });
}

function typedIn({ data }: APIModalSubmitInteraction): string | undefined {
  const [label] = data.components;
  const field = label?.type === ComponentType.Label ? label.component : undefined;
  return field?.type === ComponentType.TextInput ? field.value : undefined;
}
