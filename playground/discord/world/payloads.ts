import { OverwriteType } from "discord-api-types/v10";
import { type Account, userPayload } from "./account.ts";
import type { Channel, Guild, Member, Role, Thread } from "./model.ts";
import { toBits } from "./permissions.ts";

const OBFUSCATED = 1 << 17;
const VOICE_BITRATE = 64_000;
const AFK_TIMEOUT_SECONDS = 300;
const AUTO_ARCHIVE_MINUTES = 1440;

export function rolePayload(role: Role, guild: Guild): object {
  return {
    id: role.id,
    name: role.name,
    permissions: String(role.permissions),
    position: guild.roleList.all.indexOf(role),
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

function threadPayload(thread: Thread): object {
  return {
    id: thread.id,
    type: thread.type,
    guild_id: thread.guild?.id,
    parent_id: thread.parent.id,
    owner_id: thread.guild?.ownerId,
    name: thread.name,
    flags: 0,
    thread_metadata: {
      archived: thread.archived,
      locked: thread.locked,
      archive_timestamp: thread.changedAt,
      auto_archive_duration: AUTO_ARCHIVE_MINUTES,
    },
  };
}

export function channelPayload(channel: Channel): object {
  if (channel.isThread()) return threadPayload(channel);
  const { id, type, guild, overwrites } = channel;
  if (!guild) {
    const recipients = channel.recipients.map(userPayload);
    const group = !channel.hasBot && {
      name: channel.name,
      icon: null,
      owner_id: channel.recipients[0]?.id,
    };
    return { id, type, recipients, flags: 0, ...group };
  }
  return {
    id,
    type,
    guild_id: guild.id,
    name: channel.name,
    position: 0,
    parent_id: null,
    nsfw: false,
    flags: 0,
    permission_overwrites: [...overwrites].map(([account, denied]) => ({
      id: account.id,
      type: OverwriteType.Member,
      allow: "0",
      deny: String(denied),
    })),
    ...(channel.isVoice && {
      bitrate: VOICE_BITRATE,
      user_limit: channel.userLimit,
      rtc_region: null,
    }),
  };
}

/** The gateway obfuscates a channel that the bot cannot view. An interaction does not. */
export function gatewayChannelPayload(channel: Channel): object {
  const { guild } = channel;
  if (!guild || channel.isThread() || channel.botCan("ViewChannel")) return channelPayload(channel);
  const deny = String(toBits("ViewChannel"));
  return {
    ...channelPayload(channel),
    name: "___hidden___",
    flags: OBFUSCATED,
    permission_overwrites: [{ id: guild.id, type: OverwriteType.Role, allow: "0", deny }],
  };
}

/** What GUILD_UPDATE carries. */
export function guildSettingsPayload(guild: Guild): object {
  return {
    id: guild.id,
    name: guild.name,
    icon: null,
    owner_id: guild.ownerId,
    preferred_locale: guild.locale,
    afk_channel_id: guild.afkChannel?.id ?? null,
    afk_timeout: AFK_TIMEOUT_SECONDS,
    roles: guild.roleList.all.map((role) => rolePayload(role, guild)),
    features: guild.features,
    emojis: [],
    stickers: [],
  };
}

/** Without the presence intent, Discord lists only the bot and the members who are in voice. */
export function guildPayload(guild: Guild, bot: Account): object {
  const listed = [...guild.members.values()].filter(
    ({ account }) => account === bot || guild.voice.findChannel(account),
  );
  const threads = guild.threads.filter(
    (thread) => !thread.archived && thread.botCan("ViewChannel"),
  );
  return {
    ...guildSettingsPayload(guild),
    joined_at: guild.members.get(bot.id)?.joinedAt,
    large: false,
    member_count: guild.members.size,
    channels: guild.channels.map(gatewayChannelPayload),
    members: listed.map(memberPayload),
    voice_states: guild.voice.payloads(),
    threads: threads.map(channelPayload),
    presences: [],
    stage_instances: [],
    guild_scheduled_events: [],
    soundboard_sounds: [],
  };
}
