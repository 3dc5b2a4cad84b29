import {
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
  type REST,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  Routes,
} from "discord.js";
import type { Game } from "../games/game.ts";
import type { Command } from "./command.ts";

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

const EVERYWHERE = {
  contexts: [
    InteractionContextType.Guild,
    InteractionContextType.BotDM,
    InteractionContextType.PrivateChannel,
  ],
  integration_types: [
    ApplicationIntegrationType.GuildInstall,
    ApplicationIntegrationType.UserInstall,
  ],
};

const FOR_MANAGERS = {
  contexts: [InteractionContextType.Guild],
  integration_types: [ApplicationIntegrationType.GuildInstall],
  default_member_permissions: String(PermissionFlagsBits.ManageGuild),
};

export function definitionsOf(commands: readonly Command[], games: readonly Game[]): Definition[] {
  return commands.map((command) => ({
    name: command.name,
    description: command.description,
    options: command.options?.(games),
    ...(command.forManagers ? FOR_MANAGERS : EVERYWHERE),
  }));
}

export async function registerCommands(
  rest: REST,
  applicationId: string,
  definitions: Definition[],
): Promise<void> {
  await rest.put(Routes.applicationCommands(applicationId), { body: definitions });
}

export function inviteLink(applicationId: string): string {
  const { ViewChannel, Connect, Speak } = PermissionFlagsBits;
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: "bot applications.commands",
    permissions: String(ViewChannel | Connect | Speak),
  });
  return `https://discord.com/oauth2/authorize?${query}`;
}
