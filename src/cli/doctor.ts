import { existsSync } from "node:fs";
import type { APIApplication, REST } from "discord.js";
import { GAME_COMMANDS, OTHER_COMMANDS } from "../../commands/index.ts";
import { askDiscord, restFor } from "../adapters/discord/credentials.ts";
import {
  definitionsOf,
  inviteLink,
  outdatedCommands,
  ownApplication,
} from "../adapters/discord/registration.ts";
import { explain } from "../adapters/store/connection.ts";
import { formatOf } from "../adapters/store/format.ts";
import { checkWritable, sqliteFile } from "../adapters/store/sqlite.ts";
import { openToRead } from "../adapters/store/store.ts";
import { CHANNELS, createCodec, FRAME_SAMPLES } from "../adapters/voice/opus.ts";
import { loadSettings, type Settings } from "../app/settings.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { loadTranslator } from "../ui/translator.ts";
import { tryChannel } from "./try-channel.ts";

const REINSTALL = "Install Tiletone again, with optional dependencies allowed.";

/** Prints a line for each check, and changes nothing. */
export async function doctor(channelId: string | undefined): Promise<void> {
  const settings = await check("Settings", loadSettings, () => "all valid");
  const signIn = settings && (() => checkToken(settings));
  const discord = await check(
    "Token",
    signIn,
    ({ application }) => `accepted for ${application.name}`,
  );
  await check("Commands", discord && (() => checkCommands(discord)));
  await check("Database", settings && (() => checkDatabase(settings)));
  await check("Opus", checkOpus);
  await check("DAVE", checkDave);
  if (channelId !== undefined) {
    await check("Channel", discord && (() => tryChannel(discord.rest, channelId, console.log)));
  }
  if (discord) console.log(`Invite link: ${inviteLink(discord.application.id)}`);
}

/** A check with nothing to run depends on one that failed. */
async function check<T>(
  name: string,
  run: (() => T | Promise<T>) | undefined,
  describe: (found: T) => string = String,
): Promise<T | undefined> {
  if (!run) return void console.log(`skip  ${name}: cure the failure above first.`);
  try {
    const found = await run();
    console.log(`ok    ${name}: ${describe(found)}.`);
    return found;
  } catch (error) {
    process.exitCode = 1;
    return void console.log(`FAIL  ${name}: ${(error as Error).message}`);
  }
}

interface SignedIn {
  rest: REST;
  application: APIApplication;
}

async function checkToken({ DISCORD_TOKEN, DISCORD_API_URL }: Settings): Promise<SignedIn> {
  if (!DISCORD_TOKEN) {
    throw new OperatorError(
      "DISCORD_TOKEN is not set. Copy it from the Bot page of the Developer Portal into .env.",
    );
  }
  const rest = restFor({ token: DISCORD_TOKEN, apiUrl: DISCORD_API_URL });
  return { rest, application: await askDiscord(rest, ownApplication) };
}

async function checkCommands({ rest, application }: SignedIn): Promise<string> {
  if (application.interactions_endpoint_url) {
    throw new OperatorError(
      "Discord sends them to an Interactions Endpoint URL, and not to the bot. " +
        "Clear it on the General Information page of the Developer Portal.",
    );
  }
  const games = GAME_COMMANDS.map(({ game }) => game);
  const definitions = definitionsOf(
    [...GAME_COMMANDS, ...OTHER_COMMANDS],
    games,
    loadTranslator("en"),
    application,
  );
  const outdated = await askDiscord(rest, () => outdatedCommands(rest, application, definitions));
  if (outdated.length === 0) return `all ${definitions.length} are registered`;
  const names = outdated.map((name) => `/${name}`).join(", ");
  throw new OperatorError(
    `${names}: not registered as this release has them. Start the bot, which does it.`,
  );
}

async function checkDatabase({ DATA_DIR, DATABASE_URL }: Settings): Promise<string> {
  if (!DATABASE_URL) {
    const file = sqliteFile(DATA_DIR);
    checkWritable(file);
    if (!existsSync(file)) return `${file} will be made at the first start`;
  }
  const connection = await openToRead({ dataDir: DATA_DIR, databaseUrl: DATABASE_URL });
  const { pending } = await connection
    .checkWritable()
    .then(() => formatOf(connection))
    .catch((error) => explain(error, connection.name))
    .finally(() => connection.close());
  return `${connection.name} ${pending.length > 0 ? "will be migrated at the next start" : "is up to date"}`;
}

function checkOpus(): string {
  try {
    const codec = createCodec();
    const frame = Buffer.alloc(FRAME_SAMPLES * CHANNELS * Int16Array.BYTES_PER_ELEMENT);
    codec.decode(codec.encode(frame, FRAME_SAMPLES));
    return "a frame was encoded and decoded";
  } catch (error) {
    throw new OperatorError(`The encoder failed (${firstLine(error)}). ${REINSTALL}`);
  }
}

async function checkDave(): Promise<string> {
  try {
    const { DAVESession, DAVE_PROTOCOL_VERSION } = await import("@snazzah/davey");
    new DAVESession(DAVE_PROTOCOL_VERSION, "1", "1").getSerializedKeyPackage();
    return `protocol version ${DAVE_PROTOCOL_VERSION} made a key package`;
  } catch (error) {
    throw new OperatorError(`Voice encryption failed (${firstLine(error)}). ${REINSTALL}`);
  }
}

const firstLine = (error: unknown): string | undefined => (error as Error).message.split("\n")[0];
