import { ApplicationIntegrationType } from "discord-api-types/v10";
import { MAX_FILE_BYTES } from "../content/files.ts";
import type { Frame } from "../content/frame.ts";
import { type Account, DEFAULT_LOCALE, userPayload } from "../world/account.ts";
import { messagePayload } from "../world/message-payload.ts";
import type { Channel } from "../world/model.ts";
import { channelPayload, memberPayload } from "../world/payloads.ts";
import type { World } from "../world/world.ts";
import type { Interaction } from "./interaction.ts";

/** Discord sends this in place of a guild id in a direct message with the bot. */
const NO_GUILD = "0";

export function integrationOwners(channel: Channel, account: Account): Record<string, string> {
  return channel.hasBot
    ? { [ApplicationIntegrationType.GuildInstall]: channel.guild?.id ?? NO_GUILD }
    : { [ApplicationIntegrationType.UserInstall]: account.id };
}

function invokerPayload({ channel, account }: Interaction): object {
  const { guild } = channel;
  const member = guild?.members.get(account.id);
  if (!guild || !member) return { user: userPayload(account) };
  return {
    guild_id: guild.id,
    guild: { id: guild.id, locale: guild.locale, features: guild.features },
    guild_locale: guild.locale,
    member: { ...memberPayload(member), permissions: String(channel.resolvePermissions(account)) },
  };
}

export function interactionPayload(
  world: World,
  interaction: Interaction,
  data: object,
  frame: Frame | undefined,
): object {
  const { channel, source } = interaction;
  return {
    id: interaction.id,
    application_id: world.bot.id,
    type: interaction.type,
    token: interaction.token,
    version: 1,
    data,
    message: source && messagePayload(world, source, frame),
    channel_id: channel.id,
    channel: channelPayload(channel),
    context: channel.context,
    app_permissions: String(channel.botPermissions),
    authorizing_integration_owners: interaction.owners,
    attachment_size_limit: MAX_FILE_BYTES,
    locale: interaction.account.locale ?? DEFAULT_LOCALE,
    entitlements: [],
    ...invokerPayload(interaction),
  };
}
