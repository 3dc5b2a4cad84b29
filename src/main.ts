import { SECOND } from "./clock.ts";
import { createLog } from "./log.ts";
import { Problem } from "./problem.ts";
import { loadSettings, type Settings } from "./settings.ts";

const SHUTDOWN_LIMIT = 4 * SECOND;

try {
  const settings = loadSettings();
  const { DISCORD_TOKEN } = settings;
  await (DISCORD_TOKEN ? runBot({ ...settings, DISCORD_TOKEN }) : runPlayground(settings));
} catch (error) {
  fail(error);
}

// Each imports its own half, so that the bot never loads the playground.

async function runBot(settings: Settings & { DISCORD_TOKEN: string }): Promise<void> {
  const { startBot } = await import("./bot.ts");
  const log = createLog(settings.LOG_LEVEL, settings.DISCORD_TOKEN);
  // One player's fault must not end everyone's games.
  process.on("unhandledRejection", (err) => log.error({ err }, "Unhandled rejection"));
  const starting = startBot({ settings, log });
  stopOnSignal(async () => (await starting).stop());
  const bot = await starting;
  console.log(`Tiletone is connected. Invite it to a server: ${bot.inviteLink}`);
  const problem = await bot.refused;
  await bot.stop();
  throw problem;
}

async function runPlayground({ PORT, DATA_DIR, LOG_LEVEL }: Settings): Promise<void> {
  const { startPlayground } = await import("./playground/start.ts");
  const playground = await startPlayground({ port: PORT, dataDir: DATA_DIR, logLevel: LOG_LEVEL });
  stopOnSignal(() => playground.close());
  console.log(`No DISCORD_TOKEN is set, so this is the playground. Open ${playground.url}`);
}

function stopOnSignal(stop: () => Promise<void>): void {
  let stopping = false;
  // "disconnect" comes when the playground that started this bot has died.
  for (const signal of ["SIGINT", "SIGTERM", "disconnect"]) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      // Every move is already stored, so a request that hangs is not worth waiting for.
      setTimeout(() => process.exit(0), SHUTDOWN_LIMIT);
      stop().then(() => process.exit(0), fail);
    });
  }
}

function fail(error: unknown): never {
  // Only the stack: the other fields of discord.js's errors can hold a token.
  console.error(error instanceof Problem ? error.message : (error as Error).stack);
  process.exit(1);
}
