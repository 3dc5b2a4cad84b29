import {
  type APIInteractionResponseCallbackData,
  type APIModalInteractionResponseCallbackData,
  ComponentType,
  MessageFlags,
  type RawFile,
  TextInputStyle,
} from "discord.js";
import type { Block, Question } from "../../ui/blocks.ts";

const MODAL_FIELD = "typed";

export function messageBody(
  components: Block[],
  { files, ping }: { files?: RawFile[]; ping?: string } = {},
): APIInteractionResponseCallbackData {
  return {
    flags: MessageFlags.IsComponentsV2,
    components,
    // Interactions ping by default, and an edit forgets what the message allowed before.
    allowed_mentions: { parse: [], users: ping === undefined ? undefined : [ping] },
    attachments: files?.map((file, id) => ({ id, filename: file.name })),
  };
}

export function modalBody(
  customId: string,
  { title, label, description, placeholder, value, maxLength }: Question,
): APIModalInteractionResponseCallbackData {
  const field = {
    type: ComponentType.TextInput,
    custom_id: MODAL_FIELD,
    style: TextInputStyle.Short,
    max_length: maxLength,
    placeholder,
    value,
  } as const;
  return {
    custom_id: customId,
    title,
    components: [{ type: ComponentType.Label, label, description, component: field }],
  };
}
