import {
  type APIInteractionResponse,
  type APIInteractionResponseCallbackData,
  type APIModalInteractionResponseCallbackData,
  ComponentType,
  InteractionResponseType,
  MessageFlags,
  TextInputStyle,
} from "discord.js";
import type { Block } from "../ui/blocks.ts";
import type { Question, Reply, Upload } from "../ui/reply.ts";
import type { Translator } from "../ui/translator.ts";

const MODAL_FIELD = "typed";

export function messageBody(
  components: Block[],
  { files, ping }: { files?: Upload[]; ping?: string } = {},
): APIInteractionResponseCallbackData {
  return {
    flags: MessageFlags.IsComponentsV2,
    components,
    // Interactions ping by default, and an edit forgets what the message allowed before.
    allowed_mentions: { parse: [], users: ping === undefined ? undefined : [ping] },
    attachments: files?.map((file, id) => ({ id, filename: file.name })),
  };
}

/** Takes the galleries and files out of a message, and out of its cards. */
export function splitUploads(blocks: Block[]): { words: Block[]; uploads: Block[] } {
  const isUpload = ({ type }: { type: ComponentType }): boolean =>
    type === ComponentType.MediaGallery || type === ComponentType.File;
  const parts = blocks.flatMap((it): Block[] =>
    it.type === ComponentType.Container ? it.components : [it],
  );
  const words = blocks
    .filter((it) => !isUpload(it))
    .map((it) =>
      it.type === ComponentType.Container
        ? { ...it, components: it.components.filter((part) => !isUpload(part)) }
        : it,
    );
  return { words, uploads: parts.filter(isUpload) };
}

/** A private line with no components, for when Discord has refused something richer. */
export function plainBody(content: string): APIInteractionResponseCallbackData {
  return { content, flags: MessageFlags.Ephemeral, allowed_mentions: { parse: [] } };
}

export function responseBody(reply: Reply, t: Translator): APIInteractionResponse {
  switch (reply.type) {
    case "message": {
      const flags = MessageFlags.IsComponentsV2 | (reply.private ? MessageFlags.Ephemeral : 0);
      const data = { ...messageBody(reply.blocks, reply), flags };
      return { type: InteractionResponseType.ChannelMessageWithSource, data };
    }
    case "update":
      return { type: InteractionResponseType.UpdateMessage, data: messageBody(reply.blocks) };
    case "form":
      return {
        type: InteractionResponseType.Modal,
        data: modalBody(reply.customId, reply.question, t),
      };
    case "acknowledge":
      return { type: InteractionResponseType.DeferredMessageUpdate };
    case "defer": {
      const data = { flags: MessageFlags.Ephemeral };
      return { type: InteractionResponseType.DeferredChannelMessageWithSource, data };
    }
  }
}

function modalBody(
  customId: string,
  { title, label, description, placeholder, value, maxLength }: Question,
  t: Translator,
): APIModalInteractionResponseCallbackData {
  const component = {
    type: ComponentType.TextInput,
    custom_id: MODAL_FIELD,
    style: TextInputStyle.Short,
    max_length: maxLength,
    placeholder: placeholder && t(placeholder),
    value,
  } as const;
  const words = { label: t(label), description: description && t(description) };
  return {
    custom_id: customId,
    title: t(title),
    components: [{ type: ComponentType.Label, ...words, component }],
  };
}
