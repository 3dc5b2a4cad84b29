import { envFileWarnings, type Settings } from "../app/settings.ts";
import { createLog } from "../lib/log.ts";
import { stopOnSignal } from "./exit.ts";

export function start(settings: Settings): Promise<void> {
  const { DISCORD_TOKEN } = settings;
  return DISCORD_TOKEN ? runBot({ ...settings, DISCORD_TOKEN }) : runPlayground(settings);
}

// Each imports its own half, so that the bot never loads the playground.

async function runBot(settings: Settings & { DISCORD_TOKEN: string }): Promise<void> {
  const log = createLog(settings.LOG_LEVEL, settings.DISCORD_TOKEN);
  for (const warning of envFileWarnings()) log.warn(warning);
  // One player's fault must not end everyone's games.
  process.on("unhandledRejection", (err) => log.error({ err }, "Unhandled rejection"));
  const starting = import("../app/bot.ts").then(({ startBot }) => startBot({ settings, log }));
  stopOnSignal(async () => (await starting).stop());
  const bot = await starting;
  // A structured line for a log collector, and a plain one for a person.
  const { inviteLink } = bot;
  if (process.stdout.isTTY || !log.isLevelEnabled("info")) {
    console.log(`Tiletone is connected. Invite it to a server: ${inviteLink}`);
  } else log.info({ inviteLink, shards: bot.services.shards }, "Tiletone is connected");
  const problem = await bot.refused;
  await bot.stop();
  throw problem;
}

export async function runPlayground({ PORT, DATA_DIR, LOG_LEVEL }: Settings): Promise<void> {
  for (const warning of envFileWarnings()) console.error(warning);
  const starting = import("../../playground/start.ts").then(({ startPlayground }) =>
    startPlayground({ port: PORT, dataDir: DATA_DIR, logLevel: LOG_LEVEL }),
  );
  stopOnSignal(async () => (await starting).close());
  console.log(`The playground is at ${(await starting).url}`);
  console.log("It is a local stand-in for Discord. For the real one, set DISCORD_TOKEN.");
}
