import type { Client, Guild, PermissionsString, Role } from "discord.js";
import { ChannelType, GuildFeature, Locale, PermissionFlagsBits } from "discord.js";

export const POST_CHANNEL_TYPES = [ChannelType.GuildText, ChannelType.GuildAnnouncement] as const;

/** The flag of a channel that the bot cannot view. discord.js has no name for it yet. */
const OBFUSCATED = 1 << 17;

const NEEDED_TO_POST = ["ViewChannel", "SendMessages"] as const;
export type PostPermission = (typeof NEEDED_TO_POST)[number];

/** Winning a game must never hand out any of these. */
const MODERATION_POWERS: readonly PermissionsString[] = [
  "Administrator",
  "ManageGuild",
  "ManageRoles",
  "ManageChannels",
  "ManageMessages",
  "ManageThreads",
  "ManageNicknames",
  "ManageWebhooks",
  "ManageEvents",
  "ManageGuildExpressions",
  "KickMembers",
  "BanMembers",
  "ModerateMembers",
  "MuteMembers",
  "DeafenMembers",
  "MoveMembers",
  "MentionEveryone",
  "PinMessages",
  "ViewAuditLog",
];

/**
 * Only a Community server has a language in Discord, and every other one reports en-US. An
 * interaction may leave the server's features out.
 */
export function communityLocale(locale?: string, features?: readonly string[]): string | undefined {
  const isCommunity = features?.includes(GuildFeature.Community) ?? locale !== Locale.EnglishUS;
  return isCommunity ? locale : undefined;
}

/** A member, as an interaction describes them. */
export interface Manager {
  id: string;
  roles: readonly string[];
  permissions: string;
}

/**
 * What the bot may do in a server, read from what the gateway has told it. Asking here first saves
 * requests that Discord would refuse, and refusals count towards a ban.
 */
export class ServerAccess {
  constructor(private readonly client: Client) {}

  /** During an outage of one server, nothing is known about it. */
  isUnavailable(scope: string): boolean {
    return this.guild(scope)?.available === false;
  }

  /** The language that the server has in Discord, if it has one. */
  findLocale(scope: string): string | undefined {
    const guild = this.guild(scope);
    return communityLocale(guild?.preferredLocale, guild?.features);
  }

  channelFault(scope: string, id: string): "noBot" | "channelGone" | "permission" | undefined {
    const guild = this.guild(scope);
    if (!guild) return "noBot";
    const type = guild.channels.cache.get(id)?.type;
    if (!POST_CHANNEL_TYPES.some((it) => it === type)) return "channelGone";
    return this.missingToPost(scope, id).length > 0 ? "permission" : undefined;
  }

  missingToPost(scope: string, id: string): PostPermission[] {
    const guild = this.guild(scope);
    const me = guild?.members.me;
    const held = me && guild.channels.cache.get(id)?.permissionsFor(me);
    // Without View Channel the bot has no other permission there, and is not shown the overwrites.
    return NEEDED_TO_POST.filter((name) => !held?.has(["ViewChannel", name]));
  }

  canAttachFiles(scope: string, id: string): boolean {
    const guild = this.guild(scope);
    const me = guild?.members.me;
    return (me && guild.channels.cache.get(id)?.permissionsFor(me)?.has("AttachFiles")) === true;
  }

  /** Why the bot can neither give a role nor take it back. */
  roleFault(
    scope: string,
    id: string,
  ): "noBot" | "roleGone" | "permission" | "aboveBot" | undefined {
    const me = this.guild(scope)?.members.me;
    const role = this.role(scope, id);
    if (!me) return "noBot";
    if (!role) return "roleGone";
    if (!me.permissions.has("ManageRoles")) return "permission";
    return me.roles.highest.comparePositionTo(role) > 0 ? undefined : "aboveBot";
  }

  /** The channels whose overwrites Discord keeps from the bot, so that `hasPowers` cannot check them. */
  listHiddenChannels(scope: string): string[] {
    const channels = [...(this.guild(scope)?.channels.cache.values() ?? [])];
    return channels.filter(({ flags }) => (flags?.bitfield ?? 0) & OBFUSCATED).map(({ id }) => id);
  }

  /** Whether a role moderates the whole server, or any one channel that the bot can view. */
  hasPowers(scope: string, id: string): boolean {
    const channels = [...(this.guild(scope)?.channels.cache.values() ?? [])];
    const allowed = channels.map((it) =>
      it.isThread() ? undefined : it.permissionOverwrites.cache.get(id)?.allow,
    );
    return [this.role(scope, id)?.permissions, ...allowed].some((it) => it?.any(MODERATION_POWERS));
  }

  /** Why this manager could not give the role to a member by hand. */
  grantFault(
    scope: string,
    id: string,
    manager: Manager,
  ): "roleGone" | "automatic" | "managerPermission" | "aboveManager" | undefined {
    const role = this.role(scope, id);
    if (!role) return "roleGone";
    if (role.managed || role.id === scope) return "automatic";
    if (role.guild.ownerId === manager.id) return undefined;
    const { ManageRoles, Administrator } = PermissionFlagsBits;
    if ((BigInt(manager.permissions) & (ManageRoles | Administrator)) === 0n)
      return "managerPermission";
    const isAbove = (own: string): boolean =>
      (this.role(scope, own)?.comparePositionTo(role) ?? 0) > 0;
    return manager.roles.some(isAbove) ? undefined : "aboveManager";
  }

  private guild(scope: string): Guild | undefined {
    return this.client.guilds.cache.get(scope);
  }

  private role(scope: string, id: string): Role | undefined {
    return this.guild(scope)?.roles.cache.get(id);
  }
}
