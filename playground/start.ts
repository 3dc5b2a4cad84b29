import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Clock } from "../src/lib/clock.ts";
import { OperatorError, portError } from "../src/lib/operator-error.ts";
import { BotProcess } from "./bot-process.ts";
import { type LocalDiscord, startLocalDiscord } from "./discord/index.ts";
import { PlaygroundClock } from "./next-day.ts";
import { makeCertificate, startVoiceServer, type VoiceServer } from "./voice/index.ts";
import { mountPage } from "./web/index.ts";
import type { OpenTabs } from "./web/open-tabs.ts";

const START_TIMEOUT_MS = 120_000;

export interface PlaygroundOptions {
  port: number;
  dataDir: string;
  logLevel: string;
}

export interface Playground {
  url: string;
  discord: LocalDiscord;
  close(): Promise<void>;
}

/** Starts a local Discord, its page and the bot. Resolves once the bot can take commands. */
export async function startPlayground(options: PlaygroundOptions): Promise<Playground> {
  const stops: (() => Promise<void>)[] = [];
  let closing: Promise<void> | undefined;
  const stopAll = async (): Promise<void> => {
    for (const stop of stops.toReversed()) await stop();
  };
  const close = (): Promise<void> => (closing ??= stopAll());

  try {
    const certificate = await makeCertificate();
    const voice = await startVoiceServer({ certificate });
    stops.push(() => voice.close());
    const folder = resolve(options.dataDir, "playground");
    const clock = await PlaygroundClock.load(folder);
    const discord = await listen(options.port, voice, clock);
    stops.push(() => discord.close());
    let bot: BotProcess | undefined;
    const stopBot = async (): Promise<void> => {
      const running = bot;
      bot = undefined;
      await running?.stop();
    };
    const startBot = async (): Promise<void> => {
      const started = await launchBot(discord, certificate.cert, options);
      bot = started;
      if (closing) return stopBot();
      await untilReady(discord, started);
      started.passOnErrors();
      tabs.reportStarted();
      void started.ended.then(
        ({ orderly, cause }) => bot === started && reportExit(tabs, orderly, cause),
      );
    };
    // The bot asks Discord the time as it starts, and then does whatever has come due.
    const nextDay = async (guildId: string): Promise<void> => {
      if (!tabs.reportStarting()) return;
      await stopBot();
      await discord.until(() => discord.connectedShards.length === 0);
      await clock.toNextDay(guildId).finally(startBot);
    };
    const tabs = await mountPage(discord, { clock, nextDay }, folder);
    voice.onAudio((frame) => tabs.play(frame));

    stops.push(stopBot);
    await startBot();
    return { url: discord.origin, discord, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(port: number, voice: VoiceServer, clock: Clock): Promise<LocalDiscord> {
  try {
    return await startLocalDiscord({ port, voice, clock });
  } catch (error) {
    throw portError("PORT", port, error);
  }
}

async function launchBot(
  discord: LocalDiscord,
  certificate: string,
  { dataDir, logLevel }: PlaygroundOptions,
): Promise<BotProcess> {
  const certificateFile = resolve(dataDir, "playground", "voice-certificate.pem");
  const folder = dirname(certificateFile);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(certificateFile, certificate);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      `DATA_DIR: cannot write to ${folder} (${code}). Choose a writable folder.`,
    );
  }
  return new BotProcess(folder, {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATA_DIR: folder,
    BACKUP_DIR: "off",
    LOG_LEVEL: logLevel,
    NODE_EXTRA_CA_CERTS: certificateFile,
  });
}

async function untilReady(discord: LocalDiscord, bot: BotProcess): Promise<void> {
  const failure = await Promise.race([
    bot.ended.then(({ cause }) => cause),
    discord.ready(START_TIMEOUT_MS).catch(() => "It never connected. Try LOG_LEVEL=debug."),
  ]);
  if (failure) throw new OperatorError(`The playground's bot did not start. ${failure}`);
}

function reportExit(tabs: OpenTabs, orderly: boolean, cause: string): void {
  const news = `The bot has stopped. ${cause}`;
  tabs.reportError(`${news} See the terminal, then start the playground again.`);
  if (!orderly) process.stderr.write(`${news} Press Ctrl-C and start the playground again.\n`);
}
