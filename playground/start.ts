import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { OperatorError, portError } from "../src/lib/operator-error.ts";
import { BotProcess } from "./bot-process.ts";
import { type LocalDiscord, startLocalDiscord } from "./discord/index.ts";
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
    const discord = await listen(options.port, voice);
    stops.push(() => discord.close());
    const tabs = await mountPage(discord);
    voice.onAudio((frame) => tabs.play(frame));

    const bot = await launchBot(discord, certificate.cert, options);
    stops.push(() => bot.stop());
    await untilReady(discord, bot);
    bot.passOnErrors();
    tabs.reportStarted();
    void bot.ended.then(({ orderly, cause }) => closing ?? reportExit(tabs, orderly, cause));
    return { url: discord.origin, discord, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(port: number, voice: VoiceServer): Promise<LocalDiscord> {
  try {
    return await startLocalDiscord({ port, voice });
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
