import { MessageFlags } from "discord-api-types/v10";
import { refusal } from "../base/errors.ts";
import type { Interaction } from "../interactions/interaction.ts";
import type { Placement } from "../world/message.ts";
import type { Message } from "../world/model.ts";
import { hasPermission } from "../world/permissions.ts";

export function existing(message: Message | undefined): Message {
  if (message?.channel.deleted) throw refusal("unknownChannel");
  if (!message || message.deleted) throw refusal("unknownMessage");
  return message;
}

/** Where an answer goes. A guild can make a user-installed app's answers private. */
export function placeAnswer(interaction: Interaction, flags: number | null | undefined): Placement {
  const { id, type, channel, account, commandName, owners } = interaction;
  if (channel.deleted) throw refusal("unknownChannel");
  const { guild } = channel;
  const confined =
    guild?.hasBot === false && !hasPermission(guild.permissionsOf(account), "UseExternalApps");
  const isPrivate = confined || ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;
  const origin = { id, type, account, commandName, owners };
  return { channel, viewer: isPrivate ? account : undefined, origin };
}
