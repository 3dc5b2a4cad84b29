import { ChannelType, type Client, PermissionFlagsBits, type VoiceChannel } from "discord.js";
import type { Listener } from "../engine/ports.ts";

/** Why a game has no sound. Each reason has a `voice.` message in the catalogue. */
export type Silence =
  | "directMessage"
  | "notMember"
  | "notInVoice"
  | "nextRound"
  | "afk"
  | "stage"
  | "noView"
  | "noConnect"
  | "noSpeak"
  | "full"
  | "busy"
  | "muted"
  | "disconnected"
  | "refused"
  | "unanswered";

/** The first channel in which the bot could play to one of the players, or why there is none. */
export function findChannel(
  client: Client,
  { guildId, userIds }: Listener,
): VoiceChannel | Silence {
  const found = userIds.map((userId) => findOwnChannel(client, guildId, userId));
  const channel = found.find((it) => typeof it !== "string");
  return channel ?? found.find((it) => it !== "notInVoice") ?? "notInVoice";
}

function findOwnChannel(
  client: Client,
  guildId: string | null,
  userId: string,
): VoiceChannel | Silence {
  if (guildId === null) return "directMessage";
  const guild = client.guilds.cache.get(guildId);
  if (!guild?.members.me) return "notMember";
  const state = guild.voiceStates.cache.get(userId);
  if (!state?.channelId) return "notInVoice";

  // Discord mutes everyone in the AFK channel, the bot included.
  if (state.channelId === guild.afkChannelId) return "afk";

  const { channel } = state;
  if (channel?.type === ChannelType.GuildStageVoice) return "stage";
  if (!channel) return "noView";
  const permissions = channel.permissionsFor(guild.members.me);
  if (!permissions.has(PermissionFlagsBits.ViewChannel)) return "noView";
  if (!permissions.has(PermissionFlagsBits.Connect)) return "noConnect";
  if (!permissions.has(PermissionFlagsBits.Speak)) return "noSpeak";
  if (isFull(channel) && !permissions.has(PermissionFlagsBits.MoveMembers)) return "full";
  return channel;
}

/** discord.js's own `full` counts only cached members, and counts the bot against itself. */
function isFull(channel: VoiceChannel): boolean {
  if (!channel.userLimit) return false;
  const members = channel.guild.voiceStates.cache.filter((state) => state.channelId === channel.id);
  return members.size >= channel.userLimit && !members.has(channel.client.user.id);
}
