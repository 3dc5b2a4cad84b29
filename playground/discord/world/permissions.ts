import { PermissionFlagsBits } from "discord-api-types/v10";

export type PermissionName = keyof typeof PermissionFlagsBits;

export function toBits(...names: PermissionName[]): bigint {
  return names.reduce((bits, name) => bits | PermissionFlagsBits[name], 0n);
}

export function hasPermission(bits: bigint, name: PermissionName): boolean {
  return (bits & PermissionFlagsBits[name]) !== 0n;
}

export const EVERYONE_PERMISSIONS = toBits(
  "ViewChannel",
  "SendMessages",
  "SendMessagesInThreads",
  "EmbedLinks",
  "AttachFiles",
  "ReadMessageHistory",
  "UseExternalEmojis",
  "UseApplicationCommands",
  "UseExternalApps",
  "Connect",
  "Speak",
  "UseVAD",
);

/** What an app may do where only a user installed it. */
export const USER_INSTALL_PERMISSIONS = toBits("AttachFiles", "EmbedLinks", "MentionEveryone");

export const BOT_DM_PERMISSIONS = USER_INSTALL_PERMISSIONS | toBits("UseExternalEmojis");
