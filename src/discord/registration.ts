import { createHash } from "node:crypto";
import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
  type REST,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  Routes,
} from "discord.js";
import { readMeta, writeMeta } from "../db/meta.ts";
import type { Store } from "../db/store.ts";
import type { Game } from "../games/game.ts";
import type { Logger } from "../lib/log.ts";
import type { Languages } from "../ui/languages.ts";
import type { Translator } from "../ui/translator.ts";
import type { CommandDefinition } from "./command.ts";
import { askDiscord } from "./credentials.ts";
import { installsOf } from "./install.ts";
import { localised } from "./localise-commands.ts";

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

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
  languages: Languages,
  application: APIApplication,
): Definition[] {
  const installs = installsOf(application);
  const reach = {
    contexts: installs.includes(UserInstall) ? [Guild, BotDM, PrivateChannel] : [Guild, BotDM],
    integration_types: installs,
  };
  const possible = commands.filter((it) => !it.forManagers || installs.includes(GuildInstall));
  const worded = (t: Translator): Definition[] =>
    possible.map((command) => ({
      name: command.name,
      description: command.description(t),
      options: command.options?.(t, games),
      ...(command.forManagers ? FOR_MANAGERS : reach),
    }));
  return localised(worded, languages);
}

/** The names of the commands that Discord lacks, has otherwise, or should no longer have. */
export async function outdatedCommands(
  rest: REST,
  application: APIApplication,
  definitions: Definition[],
): Promise<string[]> {
  return differences(await registeredCommands(rest, application), definitions);
}

function differences(all: APIApplicationCommand[], definitions: Definition[]): string[] {
  const registered = all.filter((command) => !isEntryPoint(command));
  return [
    ...definitions.filter((wanted) => !registered.some((command) => holds(command, wanted))),
    ...registered.filter(({ name }) => !definitions.some((wanted) => wanted.name === name)),
  ].map(({ name }) => name);
}

/** Switching Activities on makes this command. It is not ours, and Discord refuses a list without it. */
const isEntryPoint = ({ type }: APIApplicationCommand): boolean =>
  type === ApplicationCommandType.PrimaryEntryPoint;

async function registeredCommands(
  rest: REST,
  { id }: APIApplication,
): Promise<APIApplicationCommand[]> {
  // Without the translations, sending an Entry Point command back would erase them.
  const query = new URLSearchParams({ with_localizations: "true" });
  return (await rest.get(Routes.applicationCommands(id), { query })) as APIApplicationCommand[];
}

/**
 * Of processes that start together, the first registers and the others find nothing to do. A failure
 * stops the start only if players would have no commands at all.
 */
export function registerCommands(
  { rest, store, log }: { rest: REST; store: Store; log: Logger },
  application: APIApplication,
  definitions: Definition[],
): Promise<void> {
  // A field that a release drops is invisible to `holds`, so the last registration is remembered too.
  const digest = createHash("sha256").update(JSON.stringify(definitions)).digest("hex");
  return store.exclusively(async () => {
    const last = await readMeta(store.db, "commands");
    let hasCommands = last !== undefined;
    try {
      await askDiscord(rest, async () => {
        const registered = await registeredCommands(rest, application);
        hasCommands = !registered.every(isEntryPoint);
        if (last === digest && differences(registered, definitions).length === 0) return;
        const body = [...definitions, ...registered.filter(isEntryPoint)];
        await rest.put(Routes.applicationCommands(application.id), { body });
      });
    } catch (err) {
      if (!hasCommands) throw err;
      return log.warn({ err }, "The commands were not updated, so players get the earlier ones");
    }
    if (last !== digest) await store.write((db) => writeMeta(db, "commands", digest));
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
