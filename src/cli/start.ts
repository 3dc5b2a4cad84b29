import { type BotSettings, envFileWarnings, requireToken, type Settings } from "../app/settings.ts";
import { createLog, readableOn } from "../lib/log.ts";
import { version } from "../lib/package.ts";
import { stopOnSignal } from "./exit.ts";

export function start(settings: Settings, { needsToken = false } = {}): Promise<void> {
  if (!settings.DISCORD_TOKEN && !needsToken) return runPlayground(settings);
  // They may well say why the token is missing.
  if (!settings.DISCORD_TOKEN) printWarnings();
  return runBot(requireToken(settings));
}

// Each imports its own half, so that the bot never loads the playground.

async function runBot(settings: BotSettings): Promise<void> {
  const log = createLog(settings.LOG_LEVEL, settings.DISCORD_TOKEN, readableOn(process.stdout));
  for (const warning of envFileWarnings()) log.warn(warning);
  // One player's fault must not end everyone's games.
  process.on("unhandledRejection", (err) => log.error({ err }, "Unhandled rejection"));
  const loading = import("../app/daemon.ts").then(({ Daemon }) => new Daemon({ settings, log }));
  stopOnSignal(async (reason) => (await loading).stop(reason));
  await (await loading).run(({ inviteLink, services: { shards } }) => {
    // A structured line for a log collector, and a plain one for a person.
    const plain = `Tiletone is connected. Invite it to a server: ${inviteLink}`;
    if (!log.isLevelEnabled("info")) console.log(plain);
    else if (process.stdout.isTTY) log.info(plain);
    else log.info({ version, inviteLink, shards }, "Tiletone is connected");
  });
}

export async function runPlayground({ PORT, DATA_DIR, LOG_LEVEL }: Settings): Promise<void> {
  printWarnings();
  const starting = import("../../playground/start.ts").then(({ startPlayground }) =>
    startPlayground({ port: PORT, dataDir: DATA_DIR, logLevel: LOG_LEVEL }),
  );
  stopOnSignal(async () => (await starting).close());
  console.log(`The playground is at ${(await starting).url}`);
  console.log("It is a local stand-in for Discord. For the real one, set DISCORD_TOKEN.");
}

function printWarnings(): void {
  for (const warning of envFileWarnings()) console.error(warning);
}
