import { MessageFlags, MessageType } from "discord-api-types/v10";
import { attachmentPayload } from "../content/files.ts";
import type { Frame } from "../content/frame.ts";
import { userPayload } from "./account.ts";
import type { Message, MessageOrigin } from "./model.ts";
import type { World } from "./world.ts";

function originPayload(origin: MessageOrigin, applicationId: string): object {
  return {
    application_id: applicationId,
    webhook_id: applicationId,
    interaction_metadata: {
      id: origin.id,
      type: origin.type,
      user: userPayload(origin.account),
      authorizing_integration_owners: origin.owners,
    },
  };
}

export function messagePayload(
  world: World,
  message: Message,
  frame: Frame = message.frame,
): object {
  const { origin } = message;
  const pinged = frame.pings.flatMap((id) => world.accounts.get(id) ?? []);
  // Discord's staff have said that a change to components alone does not mark a message as edited.
  const hidesEdits = world.profile === "worst" && (frame.flags & MessageFlags.IsComponentsV2) !== 0;
  return {
    id: message.id,
    channel_id: message.channel.id,
    type: origin?.commandName ? MessageType.ChatInputCommand : MessageType.Default,
    author: userPayload(world.bot),
    content: frame.content,
    embeds: frame.embeds,
    components: frame.components,
    attachments: frame.files.map(attachmentPayload),
    flags: frame.flags,
    timestamp: new Date(message.createdAt).toISOString(),
    edited_timestamp: frame.edited && !hidesEdits ? new Date(frame.at).toISOString() : null,
    mentions: pinged.map(userPayload),
    mention_roles: frame.pings.filter((id) => id.startsWith("&")).map((id) => id.slice(1)),
    mention_everyone: frame.pings.includes("everyone"),
    pinned: false,
    tts: false,
    ...(origin && originPayload(origin, world.bot.id)),
  };
}
