import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { type LocalDiscordOptions, startLocalDiscord } from "../../playground/discord/index.ts";

const BIN = fileURLToPath(new URL("../../bin/tiletone.js", import.meta.url));
/** Nothing listens here, so a test that forgets its Discord still stays on loopback. */
const NOWHERE = "http://127.0.0.1:9/api";
export const PATIENCE = { timeout: 60_000 };

export interface Launch {
  /** The working folder, where .env and data/ are. */
  cwd: string;
  env?: Record<string, string | undefined>;
  bin?: string;
  /** Only root can give this. */
  user?: { uid: number; gid: number };
}

/** Runs `tiletone` as an operator would, with none of this machine's settings. */
export function launch(args: string[], { cwd, env, bin = BIN, user }: Launch) {
  const { PATH, NODE_EXTRA_CA_CERTS } = process.env;
  const child = spawn(process.execPath, [bin, ...args], {
    ...user,
    cwd,
    env: { PATH, NODE_EXTRA_CA_CERTS, DISCORD_API_URL: NOWHERE, ART: "off", ...env },
  });
  const seen = { stdout: "", stderr: "" };
  child.stdout.on("data", (chunk) => (seen.stdout += chunk));
  child.stderr.on("data", (chunk) => (seen.stderr += chunk));
  const ended = once(child, "close").then(([status]) => ({ status, ...seen }));
  const kill = (signal: NodeJS.Signals = "SIGKILL") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await kill()));
  const prints = async (text: string) => {
    const output = () => seen.stdout + seen.stderr;
    await expect.poll(() => output().includes(text) || child.stderr.closed, PATIENCE).toBe(true);
    expect(output()).toContain(text);
  };
  return { seen, ended, kill, prints };
}

export const tiletone = (args: string[], options: Launch) => launch(args, options).ended;

export async function launchBot(options: Launch) {
  const bot = launch([], options);
  await bot.prints("Tiletone is connected");
  return bot;
}

/** A local Discord in real time, with the settings that lead a bot to it. */
export async function realTimeDiscord(options?: LocalDiscordOptions) {
  const discord = await startLocalDiscord(options);
  onTestFinished(() => discord.close());
  const guild = discord.addGuild("Home");
  const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl };
  return { discord, guild, env, ann: guild.addPlayer("Ann") };
}
