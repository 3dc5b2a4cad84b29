import { MessageFlags } from "discord-api-types/v10";
import { refusal } from "../base/errors.ts";
import type { Interaction } from "../interactions/interaction.ts";
import type { Placement } from "../world/message.ts";
import type { Message } from "../world/model.ts";
import { hasPermission } from "../world/permissions.ts";
import type { Call } from "./route.ts";

export function existing(message: Message | undefined): Message {
  if (message?.channel.deleted) throw refusal("unknownChannel");
  if (!message || message.deleted) throw refusal("unknownMessage");
  return message;
}

export function checkUploads({ uploads }: Call, { channel }: Interaction): void {
  if (uploads.size > 0 && !hasPermission(channel.botPermissions, "AttachFiles")) {
    throw refusal("missingPermissions");
  }
}

/** A message that may be edited, by any route. */
export function editable(message: Message): Message {
  const { channel } = message;
  if (channel.isThread() && channel.archived && !message.private) throw refusal("threadArchived");
  return message;
}

/**
 * Where an answer goes. A user-installed app's answers are private where the member lacks Use
 * External Apps or cannot send messages.
 */
export function placeAnswer(interaction: Interaction, flags: number | null | undefined): Placement {
  const { id, type, channel, account, commandName, owners } = interaction;
  if (channel.deleted) throw refusal("unknownChannel");
  const mayShow = (): boolean =>
    hasPermission(channel.resolvePermissions(account), "UseExternalApps") &&
    channel.letsSend(account);
  const confined = channel.guild?.hasBot === false && !mayShow();
  const isPrivate = confined || ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;
  const origin = { id, type, account, commandName, owners };
  return { channel, viewer: isPrivate ? account : undefined, origin };
}
