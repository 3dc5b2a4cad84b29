import { OverwriteType } from "discord-api-types/v10";
import { type Account, userPayload } from "./account.ts";
import type { Channel, Guild, Member, Role } from "./model.ts";

export const LOCALE = "en-US";
const VOICE_BITRATE = 64_000;

export function rolePayload(role: Role, guild: Guild): object {
  return {
    id: role.id,
    name: role.name,
    permissions: String(role.permissions),
    position: Object.values(guild.roles).indexOf(role),
    color: 0,
    colors: { primary_color: 0, secondary_color: null, tertiary_color: null },
    hoist: false,
    managed: role === guild.roles.bot,
    mentionable: false,
    flags: 0,
  };
}

/** A member without the `user` field, as it appears in an interaction's `resolved` data. */
export function membershipPayload(member: Member): object {
  return {
    nick: member.nick,
    roles: member.roles.map((role) => role.id),
    joined_at: member.joinedAt,
    avatar: null,
    pending: false,
    flags: 0,
  };
}

export function memberPayload(member: Member): object {
  return {
    ...membershipPayload(member),
    user: userPayload(member.account),
    deaf: false,
    mute: false,
  };
}

export function channelPayload(channel: Channel, bot: Account): object {
  const { id, type, guild, deniedToBot } = channel;
  if (!guild) {
    const recipients = channel.recipients.map(userPayload);
    const group = !channel.hasBot && {
      name: channel.name,
      icon: null,
      owner_id: channel.recipients[0]?.id,
    };
    return { id, type, recipients, flags: 0, ...group };
  }
  const overwrite = { id: bot.id, type: OverwriteType.Member, allow: "0", deny: `${deniedToBot}` };
  return {
    id,
    type,
    guild_id: guild.id,
    name: channel.name,
    position: 0,
    parent_id: null,
    nsfw: false,
    flags: 0,
    permission_overwrites: deniedToBot === 0n ? [] : [overwrite],
    ...(channel.isVoice && {
      bitrate: VOICE_BITRATE,
      user_limit: channel.userLimit,
      rtc_region: null,
    }),
  };
}

/** Without the presence intent, Discord lists only the bot and the members who are in voice. */
export function guildPayload(guild: Guild, bot: Account): object {
  const listed = [...guild.members.values()].filter(
    ({ account }) => account === bot || guild.voice.channelOf(account),
  );
  return {
    id: guild.id,
    name: guild.name,
    icon: null,
    owner_id: guild.ownerId,
    preferred_locale: LOCALE,
    joined_at: guild.members.get(bot.id)?.joinedAt,
    large: false,
    member_count: guild.members.size,
    roles: Object.values(guild.roles).map((role) => rolePayload(role, guild)),
    channels: guild.channels.map((channel) => channelPayload(channel, bot)),
    members: listed.map(memberPayload),
    voice_states: guild.voice.payloads(),
    features: [],
    emojis: [],
    stickers: [],
    threads: [],
    presences: [],
    stage_instances: [],
    guild_scheduled_events: [],
    soundboard_sounds: [],
  };
}
