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
import { Locale, type LocalizationMap } from "discord-api-types/v10";
import { readMeta, writeMeta } from "../db/meta.ts";
import type { Store } from "../db/store.ts";
import type { Game } from "../games/game.ts";
import type { Logger } from "../lib/log.ts";
import type { Languages } from "../ui/languages.ts";
import type { Translator } from "../ui/translator.ts";
import type { CommandDefinition } from "./command.ts";
import { listInstalls } from "./install.ts";
import { askDiscord } from "./startup.ts";

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

const FOR_MANAGERS = {
  contexts: [Guild],
  integration_types: [GuildInstall],
  default_member_permissions: String(PermissionFlagsBits.ManageGuild),
};

export async function fetchApplication(rest: REST): Promise<APIApplication> {
  const application = (await rest.get(Routes.currentApplication())) as APIApplication;
  if (typeof application.id !== "string") throw new Error("that is not Discord's answer");
  return application;
}

/** A command may name only the kinds of install that its application has switched on. */
export function buildDefinitions(
  commands: readonly CommandDefinition[],
  games: readonly Game[],
  languages: Languages,
  application: APIApplication,
): Definition[] {
  const installs = listInstalls(application);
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
  return addTranslations(worded, languages);
}

/** The names of the commands that Discord lacks, has otherwise, or should no longer have. */
export async function listOutdatedCommands(
  rest: REST,
  application: APIApplication,
  definitions: Definition[],
): Promise<string[]> {
  return differences(await fetchCommands(rest, application), definitions);
}

function differences(all: APIApplicationCommand[], definitions: Definition[]): string[] {
  const registered = all.filter((command) => !isEntryPoint(command));
  return [
    ...definitions.filter((wanted) => !registered.some((command) => matches(command, wanted))),
    ...registered.filter(({ name }) => !definitions.some((wanted) => wanted.name === name)),
  ].map(({ name }) => name);
}

/** Switching Activities on makes this command. It is not ours, and Discord refuses a list without it. */
const isEntryPoint = ({ type }: APIApplicationCommand): boolean =>
  type === ApplicationCommandType.PrimaryEntryPoint;

async function fetchCommands(rest: REST, { id }: APIApplication): Promise<APIApplicationCommand[]> {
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
  // A field that a release drops is invisible to `matches`, so the last registration is remembered too.
  const digest = createHash("sha256").update(JSON.stringify(definitions)).digest("hex");
  return store.exclusively(async () => {
    const last = await readMeta(store.db, "commands");
    let hasCommands = last !== undefined;
    try {
      await askDiscord(rest, async () => {
        const registered = await fetchCommands(rest, application);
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
function matches(actual: unknown, wanted: unknown): boolean {
  if (wanted === undefined) return true;
  if (typeof wanted !== "object" || wanted === null) return (actual ?? false) === (wanted ?? false);
  const fields = (actual ?? []) as Record<string, unknown>;
  if (Array.isArray(wanted) && fields.length !== wanted.length) return false;
  return Object.entries(wanted).every(([key, value]) => matches(fields[key], value));
}

/** A command, an option or a choice. A choice has no description, and its name is its wording. */
interface Worded {
  name: string;
  name_localizations?: LocalizationMap | null;
  description?: string;
  description_localizations?: LocalizationMap | null;
  options?: Worded[];
  choices?: Worded[];
}

/** The commands in English, with each other wording beside it. The names of commands and options stay. */
function addTranslations<Definition extends Worded>(
  worded: (t: Translator) => Definition[],
  languages: Languages,
): Definition[] {
  const english = languages.of();
  const definitions = worded(english);
  for (const locale of Object.values(Locale)) {
    const name = languages.nameFor(locale);
    if (name !== english.locale) addWording(definitions, worded(languages.load(name)), locale);
  }
  return definitions;
}

function addWording(parts: Worded[] = [], translated: Worded[] = [], locale: Locale): void {
  for (const [index, part] of parts.entries()) {
    const other = translated[index];
    const field = part.description === undefined ? "name" : "description";
    if (other && other[field] !== part[field]) {
      // Discord shows the American wording to British readers who have none of their own.
      const british = locale === Locale.EnglishUS ? { [Locale.EnglishGB]: part[field] } : {};
      part[`${field}_localizations`] = {
        ...part[`${field}_localizations`],
        ...british,
        [locale]: other[field],
      };
    }
    addWording(part.options, other?.options, locale);
    addWording(part.choices, other?.choices, locale);
  }
}
