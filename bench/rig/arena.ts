import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import {
  type Guild,
  type LocalDiscord,
  type LocalDiscordOptions,
  type Player,
  startLocalDiscord,
} from "../../playground/discord/index.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { preloadArt } from "../../test/support/art.ts";
import { Child } from "./child.ts";
import type { Contender } from "./contenders.ts";

export const EACH_WAY_MS = 50;
const PLAYERS_A_SERVER = 10;
/** Logs would slow the stand-in, which has to keep up with the bots. */
const NO_HISTORY = { frames: 0, requests: 0, privateMessages: 0 };

/** One bot, with a local Discord and a data folder to itself. */
export class Arena {
  #child: Child | undefined;
  #server: Guild | undefined;
  #players = 0;

  constructor(
    readonly discord: LocalDiscord,
    readonly folder: string,
    private readonly onLaunch: (child: Child) => void,
  ) {}

  get bot(): Child {
    if (!this.#child) throw new Error("No bot has been launched here");
    return this.#child;
  }

  async launch({ name, args, settings }: Contender): Promise<this> {
    this.#child = new Child(name, args, this.folder, {
      ...settings,
      DISCORD_TOKEN: this.discord.token,
      DISCORD_API_URL: this.discord.apiUrl,
      DATA_DIR: this.folder,
    });
    this.onLaunch(this.#child);
    await Promise.race([this.#child.death, this.discord.ready(MINUTE)]);
    return this;
  }

  /** Kills the bot, and waits until Discord has noticed. */
  async stop(): Promise<void> {
    await this.bot.stop();
    await this.discord.until(() => this.discord.connectedShards.length === 0);
  }

  /** Each has a channel to themselves, so that no bot meets a channel's rate limit. */
  addPlayers(count: number): Player[] {
    return Array.from({ length: count }, () => {
      const number = this.#players++;
      if (!this.#server || number % PLAYERS_A_SERVER === 0) {
        this.#server = this.discord.addGuild(`Server ${number / PLAYERS_A_SERVER}`);
      }
      const channel = this.#server.addTextChannel(`table-${number}`);
      return this.#server.addPlayer(`Player${number}`).in(channel);
    });
  }
}

export type OpenArena = (options?: LocalDiscordOptions) => Promise<Arena>;

/** Closes every arena that `work` opens. If one of their bots dies, so does the work. */
export async function withArenas<T>(
  scratch: string,
  work: (open: OpenArena) => Promise<T>,
): Promise<T> {
  const children: Child[] = [];
  const discords: LocalDiscord[] = [];
  const over = new AbortController();
  try {
    return await new Promise<T>((resolve, reject) => {
      work(async (options) => {
        over.signal.throwIfAborted();
        const usual = { latency: EACH_WAY_MS, history: NO_HISTORY };
        const discord = await startLocalDiscord({ ...usual, ...options });
        discords.push(discord);
        // Tiletone plays with its art, as it does on every start but the first.
        await preloadArt(discord);
        return new Arena(discord, await mkdtemp(join(scratch, "bot-")), (child) => {
          children.push(child);
          child.death.catch((error) => child.wasStopped || reject(error));
        });
      }).then(resolve, reject);
    });
  } finally {
    over.abort();
    await Promise.all(children.map((child) => child.stop()));
    await Promise.all(discords.map((discord) => discord.close()));
  }
}
