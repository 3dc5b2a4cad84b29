import { createHash } from "node:crypto";
import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
  type REST,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  Routes,
} from "discord.js";
import type { Game } from "../../games/game.ts";
import type { Translator } from "../../ui/translator.ts";
import { readMeta, writeMeta } from "../store/meta.ts";
import type { Store } from "../store/store.ts";
import type { CommandDefinition } from "./command.ts";
import { askDiscord } from "./credentials.ts";

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

const EVERYWHERE = {
  contexts: [Guild, BotDM, PrivateChannel],
  integration_types: [GuildInstall, UserInstall],
};
const WITHOUT_USER_INSTALL = { contexts: [Guild, BotDM], integration_types: [GuildInstall] };
const FOR_MANAGERS = {
  contexts: [Guild],
  integration_types: [GuildInstall],
  default_member_permissions: String(PermissionFlagsBits.ManageGuild),
};

export async function ownApplication(rest: REST): Promise<APIApplication> {
  const application = (await rest.get(Routes.currentApplication())) as APIApplication;
  if (typeof application.id !== "string") throw new Error("that is not Discord's answer");
  return application;
}

/** A command may name only the kinds of install that its application has switched on. */
export function definitionsOf(
  commands: readonly CommandDefinition[],
  games: readonly Game[],
  t: Translator,
  { integration_types_config: installs }: APIApplication,
): Definition[] {
  const reach = installs?.[UserInstall] ? EVERYWHERE : WITHOUT_USER_INSTALL;
  return commands.map((command) => ({
    name: command.name,
    description: command.description(t),
    options: command.options?.(t, games),
    ...(command.forManagers ? FOR_MANAGERS : reach),
  }));
}

/** The names of the commands that Discord lacks, has otherwise, or should no longer have. */
export async function outdatedCommands(
  rest: REST,
  { id }: APIApplication,
  definitions: Definition[],
): Promise<string[]> {
  const registered = (await rest.get(Routes.applicationCommands(id))) as APIApplicationCommand[];
  return [
    ...definitions.filter((wanted) => !registered.some((command) => holds(command, wanted))),
    ...registered.filter(({ name }) => !definitions.some((wanted) => wanted.name === name)),
  ].map(({ name }) => name);
}

/** Of processes that start together, the first registers and the others find nothing to do. */
export function registerCommands(
  rest: REST,
  store: Store,
  application: APIApplication,
  definitions: Definition[],
): Promise<void> {
  // A field that a release drops is invisible to `holds`, so the last registration is remembered too.
  const digest = createHash("sha256").update(JSON.stringify(definitions)).digest("hex");
  return store.exclusively(async () => {
    const unchanged = (await readMeta(store.db, "commands")) === digest;
    await askDiscord(rest, async () => {
      if (unchanged && (await outdatedCommands(rest, application, definitions)).length === 0)
        return;
      await rest.put(Routes.applicationCommands(application.id), { body: definitions });
    });
    if (!unchanged) await store.write((db) => writeMeta(db, "commands", digest));
  });
}

/** Discord adds fields of its own to a command, and leaves out those that are false or empty. */
function holds(actual: unknown, wanted: unknown): boolean {
  if (wanted === undefined) return true;
  if (typeof wanted !== "object" || wanted === null) return (actual ?? false) === (wanted ?? false);
  const fields = (actual ?? []) as Record<string, unknown>;
  if (Array.isArray(wanted) && fields.length !== wanted.length) return false;
  return Object.entries(wanted).every(([key, value]) => holds(fields[key], value));
}

/** Games need no permission. View Channel is for late edits, and Send Messages for the doctor. */
export function inviteLink(applicationId: string): string {
  const { ViewChannel, SendMessages, Connect, Speak } = PermissionFlagsBits;
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: "bot applications.commands",
    permissions: String(ViewChannel | SendMessages | Connect | Speak),
  });
  return `https://discord.com/oauth2/authorize?${query}`;
}
