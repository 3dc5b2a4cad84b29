import { existsSync, statSync } from "node:fs";
import type { APIApplication, REST } from "discord.js";
import { GAME_COMMANDS, OTHER_COMMANDS } from "../../commands/index.ts";
import {
  backupFolder,
  envFileWarnings,
  loadSettings,
  requireToken,
  type Settings,
} from "../app/settings.ts";
import { describeProgress, measureProgress, type NamedSet, nameSets } from "../art/names.ts";
import { fetchEmojiIds } from "../art/uploader.ts";
import { nightlyFile } from "../db/backups.ts";
import { explain } from "../db/connection.ts";
import { freeBytes } from "../db/files.ts";
import { readFormat } from "../db/format.ts";
import { checkWritable, sqliteFile } from "../db/sqlite.ts";
import { noDatabaseAt, openToRead } from "../db/store.ts";
import { Ban } from "../discord/ban.ts";
import { Http, WAIT_BRIEFLY } from "../discord/http.ts";
import { installWarnings } from "../discord/install.ts";
import {
  buildDefinitions,
  fetchApplication,
  listOutdatedCommands,
} from "../discord/registration.ts";
import { askDiscord, describeIgnoredProxy } from "../discord/startup.ts";
import { systemClock } from "../lib/clock.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { sizeText } from "../lib/units.ts";
import { Languages } from "../ui/languages.ts";
import { CHANNELS, createCodec, FRAME_SAMPLES } from "../voice/recordings.ts";
import { requireBotFolder } from "./folder.ts";
import { readCondition, WELL } from "./status.ts";

/**
 * A string says what is well, with no full stop. Warnings are whole sentences, and leave the exit
 * status at 0. A check fails by throwing an `OperatorError` that names the cure.
 */
export type CheckResult = string | { warnings: string[] };

export interface SignedIn {
  settings: Settings;
  http: Http;
  rest: REST;
  application: APIApplication;
}

/** What the checks that have passed leave for those after them. */
export interface Findings {
  settings?: Settings;
  discord?: SignedIn;
}

/** It returns nothing when it depends on a check that failed. */
export type Check = (found: Findings) => CheckResult | Promise<CheckResult> | undefined;

type Examine<Subject> = (subject: Subject) => CheckResult | Promise<CheckResult>;

export function withSettings(examine: Examine<Settings>): Check {
  return ({ settings }) => settings && examine(settings);
}

export function withDiscord(examine: Examine<SignedIn>): Check {
  return ({ discord }) => discord && examine(discord);
}

export function checkSettings(found: Findings): CheckResult {
  found.settings = loadSettings();
  const warnings = [...envFileWarnings(), describeIgnoredProxy()].filter((it) => it !== undefined);
  return warnings.length > 0 ? { warnings } : "all valid";
}

export const checkToken: Check = (found) => found.settings && signIn(found.settings, found);

async function signIn(settings: Settings, found: Findings): Promise<string> {
  const { DISCORD_TOKEN, DISCORD_API_URL } = requireToken(settings);
  const http = new Http({ token: DISCORD_TOKEN, apiUrl: DISCORD_API_URL }, new Ban(systemClock));
  const rest = http.createRest(WAIT_BRIEFLY);
  const application = await askDiscord(rest, fetchApplication);
  found.discord = { settings, http, rest, application };
  return `accepted for ${application.name}`;
}

export async function checkCommands({ rest, application }: SignedIn): Promise<string> {
  if (application.interactions_endpoint_url) {
    throw new OperatorError(
      "Discord sends them to an Interactions Endpoint URL, and not to the bot. " +
        "Clear it on the General Information page of the Developer Portal.",
    );
  }
  const games = GAME_COMMANDS.map(({ game }) => game);
  const definitions = buildDefinitions(
    [...GAME_COMMANDS, ...OTHER_COMMANDS],
    games,
    new Languages(),
    application,
  );
  const outdated = await askDiscord(rest, () =>
    listOutdatedCommands(rest, application, definitions),
  );
  if (outdated.length === 0) return `all ${definitions.length} are registered`;
  const names = outdated.map((name) => `/${name}`).join(", ");
  throw new OperatorError(
    `${names}: not registered as this release has them. Start the bot, which does it.`,
  );
}

export function checkInstall({ application }: SignedIn): CheckResult {
  const warnings = installWarnings(application);
  return warnings.length > 0 ? { warnings } : "servers can add the bot with all that it needs";
}

/** The most emoji that Discord lets an application own. */
const MAX_EMOJIS = 2000;

/** Missing art is only a warning, because every game can be played in Unicode. */
export async function checkArt({ settings, rest, application }: SignedIn): Promise<CheckResult> {
  if (settings.ART === "off") return "ART is off, so every board is drawn in Unicode";

  const sets = readSets();
  const ids = await askDiscord(rest, () => fetchEmojiIds(rest, application.id));
  const progress = measureProgress(sets, ids);
  if (progress.incomplete.length === 0) return describeProgress(progress);

  const excess = ids.size + progress.total - progress.uploaded - MAX_EMOJIS;
  const cure =
    excess > 0
      ? `The application has no room: delete ${excess} of its emoji in the Developer Portal.`
      : "The bot uploads the rest in the background, from the process that has shard 0.";
  return {
    warnings: [`${describeProgress(progress)}, so some boards are drawn in Unicode. ${cure}`],
  };
}

function readSets(): NamedSet[] {
  try {
    return nameSets(GAME_COMMANDS.map(({ game }) => game));
  } catch (error) {
    const { message } = error as Error;
    throw new OperatorError(`A drawing cannot be read (${message}). Install Tiletone again.`);
  }
}

const SPARE_BYTES = 50_000_000;

export async function checkDatabase(settings: Settings): Promise<CheckResult> {
  const { DATA_DIR, DATABASE_URL } = settings;
  requireBotFolder(settings);
  const file = sqliteFile(DATA_DIR);
  if (!DATABASE_URL) {
    checkWritable(file);
    if (!existsSync(file)) {
      return { warnings: [`${noDatabaseAt(file)} If the bot has never run, all is well.`] };
    }
  }
  // It opens the same connections as the bot.
  const connection = await openToRead({ dataDir: DATA_DIR, databaseUrl: DATABASE_URL });
  const { pending } = await connection
    .checkWritable()
    .then(() => readFormat(connection))
    .catch((error) => explain(error, connection.name))
    .finally(() => connection.close());
  const format = pending.length > 0 ? "will be migrated at the next start" : "is up to date";
  return (!DATABASE_URL && lackOfSpace(DATA_DIR, file)) || `${connection.name} ${format}`;
}

export function checkBackups(settings: Settings): CheckResult {
  const { DATA_DIR, DATABASE_URL } = settings;
  if (DATABASE_URL) return "on PostgreSQL, the bot takes none by itself";
  const folder = backupFolder(settings);
  if (!folder) return "nightly backups are off";
  requireBotFolder(settings);
  checkWritable(nightlyFile(folder, "next"), "BACKUP_DIR");
  return lackOfSpace(folder, sqliteFile(DATA_DIR)) ?? `they go to ${folder} each night`;
}

/** A backup or an upgrade needs room for a second copy of the database. */
function lackOfSpace(folder: string, database: string): CheckResult | undefined {
  const free = freeBytes(folder);
  const needed = (statSync(database, { throwIfNoEntry: false })?.size ?? 0) + SPARE_BYTES;
  if (free >= needed) return undefined;
  const warning = `The disk of ${folder} has ${sizeText(free)} free. Keep ${sizeText(needed)} free.`;
  return { warnings: [warning] };
}

/** Only a warning, since the doctor is also for a bot that has yet to start. */
export function checkRunning(settings: Settings): CheckResult {
  const { summary } = readCondition(settings);
  return summary[0] === WELL ? "the bot is connected" : { warnings: [summary.join(" ")] };
}

const REINSTALL = "Install Tiletone again, with optional dependencies allowed.";

export function checkOpus(): string {
  try {
    const codec = createCodec();
    const frame = Buffer.alloc(FRAME_SAMPLES * CHANNELS * Int16Array.BYTES_PER_ELEMENT);
    codec.decode(codec.encode(frame, FRAME_SAMPLES));
    return "a frame was encoded and decoded";
  } catch (error) {
    throw new OperatorError(`The encoder failed (${firstLine(error)}). ${REINSTALL}`);
  }
}

export async function checkDave(): Promise<string> {
  try {
    const { DAVESession, DAVE_PROTOCOL_VERSION } = await import("@snazzah/davey");
    new DAVESession(DAVE_PROTOCOL_VERSION, "1", "1").getSerializedKeyPackage();
    return `protocol version ${DAVE_PROTOCOL_VERSION} made a key package`;
  } catch (error) {
    throw new OperatorError(`Voice encryption failed (${firstLine(error)}). ${REINSTALL}`);
  }
}

const firstLine = (error: unknown): string | undefined => (error as Error).message.split("\n")[0];
