import { type InteractionType, MessageType } from "discord-api-types/v10";
import type { Hub } from "../hub.ts";
import { type Account, userPayload } from "../world/account.ts";
import { attachmentPayload } from "./files.ts";
import type { Frame } from "./frame.ts";
import type { Message } from "./message.ts";

export interface MessageOrigin {
  id: string;
  type: InteractionType;
  account: Account;
  /** With its subcommand, such as "scores import". */
  commandName: string | undefined;
  owners: Record<string, string>;
}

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

export function messagePayload(hub: Hub, message: Message, frame: Frame = message.frame): object {
  const { origin } = message;
  const pinged = frame.pings.flatMap((id) => hub.accounts.get(id) ?? []);
  return {
    id: message.id,
    channel_id: message.channel.id,
    type: origin?.commandName ? MessageType.ChatInputCommand : MessageType.Default,
    author: userPayload(hub.bot),
    content: frame.content,
    embeds: frame.embeds,
    components: frame.components,
    attachments: frame.files.map(attachmentPayload),
    flags: frame.flags,
    timestamp: new Date(message.createdAt).toISOString(),
    edited_timestamp: frame.edited ? new Date(frame.at).toISOString() : null,
    mentions: pinged.map(userPayload),
    mention_roles: frame.pings.filter((id) => id.startsWith("&")).map((id) => id.slice(1)),
    mention_everyone: frame.pings.includes("everyone"),
    pinned: false,
    tts: false,
    ...(origin && originPayload(origin, hub.bot.id)),
  };
}
