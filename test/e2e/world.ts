import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, vi } from "vitest";
import {
  type Guild,
  type LocalDiscord,
  type LocalDiscordOptions,
  type Message,
  type Player,
  type PlayerOptions,
  startLocalDiscord,
} from "../../playground/discord/index.ts";
import { guardTimeLeft } from "../../playground/simulated/patience.ts";
import { type Bot, type BotParts, startBot } from "../../src/app/bot.ts";
import { parseSettings } from "../../src/app/settings.ts";
import type { Session } from "../../src/engine/session.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { createLog } from "../../src/lib/log.ts";
import { Languages } from "../../src/ui/languages.ts";
import type { Translator } from "../../src/ui/translator.ts";
import { preloadArt } from "../support/art.ts";
import { HandClock } from "../support/clock.ts";
import { unwatched, watchQueries } from "../support/query-plans.ts";
import { migratedPlace } from "../support/store.ts";
import { runTasksInProcess } from "../support/tasks.ts";
import { plainDailies } from "./plain-dailies.ts";

export interface WorldOptions extends Pick<BotParts, "gameCommands" | "languages" | "dailyPlan"> {
  /** An ISO time for the clock to start at. By default, noon UTC on Wednesday 2027-03-03. */
  at?: string;
  /** Discord has all the art from the start. Without this, every board is in Unicode. */
  art?: boolean;
  discord?: LocalDiscordOptions;
  env?: Record<string, string>;
}

/** At each end of a long wait, the bot's jobs run every minute for this long. */
const EXACT_MS = 10 * MINUTE;
const HALF_HOUR = 30 * MINUTE;

/**
 * The bot's jobs run each minute, which over a day would cost a test seconds. A job misses a minute
 * while it is still running, so in the middle of a long wait the jobs are left unfinished. They
 * finish a minute before each half hour, and so still run on the half hour and at midnight.
 */
function isQuietMinute(now: number, start: number, end: number) {
  if (now % MINUTE !== 0 || now < start + EXACT_MS || now > end - EXACT_MS) return false;
  return now % HALF_HOUR !== 0 && (now + MINUTE) % HALF_HOUR !== 0;
}

/** Each start words the commands in every language, so the worlds share the catalogues. */
class KeptLanguages extends Languages {
  readonly #kept = new Map<string, Translator>();

  override load(name: string) {
    if (!this.#kept.has(name)) this.#kept.set(name, super.load(name));
    return this.#kept.get(name);
  }
}

const LANGUAGES = new KeptLanguages();

/**
 * The real bot and a local Discord in this process, on one clock that only the test moves. The test
 * fails if Discord found a request invalid or the bot logged an error, unless it `takes` them. It
 * also fails if the plan of any query that the bot ran reads all of a table that grows.
 */
export async function startWorld(options: WorldOptions = {}) {
  const clock = new HandClock(options.at ? Date.parse(options.at) : undefined);
  const { dataDir, databaseUrl = "" } = await migratedPlace();
  // The run on PostgreSQL keeps the real worker, so every task is also tested in its own process.
  if (!databaseUrl) runTasksInProcess();
  // A test needs no real sync. The tests of a power cut watch these calls, and launched bots make them.
  vi.spyOn(fs, "fdatasync").mockImplementation((_, done) => done(null));
  const discord = await startLocalDiscord({ clock, ...options.discord });
  if (options.art) await preloadArt(discord, options.gameCommands);
  const world = new World(discord, clock, dataDir, {
    ...options,
    env: { DATABASE_URL: databaseUrl, ART: options.art ? "on" : "off", ...options.env },
  });
  onTestFinished(async () => {
    await world.stop();
    await discord.close();
    expect(discord.violations).toEqual([]);
    expect(world.takeErrors()).toEqual([]);
    expect(world.scans, "queries that need an index or a limit").toEqual([]);
  });
  await world.start();
  return world;
}

export class World {
  readonly guild: Guild;
  readonly ann: Player;
  readonly ben: Player;
  /** Every line that the bot has logged. */
  readonly logs: string[] = [];
  /** How long a player takes over each command, click, choice or modal. */
  thinkMs = 100;
  readonly scans: string[] = [];
  bot!: Bot;
  #findScans = async (): Promise<string[]> => [];
  #errors: string[] = [];

  constructor(
    readonly discord: LocalDiscord,
    readonly clock: HandClock,
    readonly dataDir: string,
    private readonly options: WorldOptions,
  ) {
    this.guild = discord.addGuild("Home");
    this.ann = this.addPlayer("Ann");
    this.ben = this.addPlayer("Ben");
  }

  get services() {
    return this.bot.services;
  }

  get db() {
    return unwatched(this.bot.services.store.db);
  }

  /** Their actions take `thinkMs` and end with the bot settled. `forceClick` does neither. */
  addPlayer(name: string, options: PlayerOptions = {}, guild = this.guild) {
    return this.#paced(guild.addPlayer(name, options));
  }

  async start() {
    const { token, apiUrl } = this.discord;
    const given = { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl, DATA_DIR: this.dataDir };
    const settings = { ...parseSettings({ ...given, ...this.options.env }), DISCORD_TOKEN: token };
    const write = (line: string) => {
      this.logs.push(line);
      if (JSON.parse(line).level >= 50) this.#errors.push(line);
    };
    const log = createLog("debug", token, { write });
    const { gameCommands, languages = LANGUAGES, dailyPlan = plainDailies } = this.options;
    this.bot = await startBot({
      settings,
      log,
      clock: this.clock,
      gameCommands,
      languages,
      dailyPlan,
    });
    this.#findScans = watchQueries(this.services.store.db);
    await this.settle();
  }

  async stop() {
    this.scans.push(...(await this.#findScans()));
    await this.bot?.stop();
  }

  /** The bot stores nothing as it stops, so to a game this is the same as a kill. */
  async restart(downMs = 10_000, env = {}) {
    Object.assign(this.options.env ?? {}, env);
    await this.stop();
    this.clock.jump(downMs);
    await this.start();
  }

  /** Waits until the bot has nothing left to do at this instant. A held request holds this too. */
  async settle() {
    do {
      await Promise.allSettled(this.bot.pending());
      await nextTurn();
    } while (this.bot.pending().length > 0);
  }

  /** Moves the clock on, letting the bot settle after each timer but those of `isQuietMinute`. */
  async pass(ms: number) {
    const start = this.clock.now();
    const limit = start + ms;
    do {
      if (!isQuietMinute(this.clock.now(), start, limit)) await this.settle();
    } while (this.clock.step(limit));
  }

  /** Moves the clock on, timer by timer, until the message shows this. */
  async passUntil(message: Message, expected: string | RegExp, limitMs = 300_000) {
    const limit = this.clock.now() + limitMs;
    const shows = () =>
      typeof expected === "string" ? message.text.includes(expected) : expected.test(message.text);
    do await this.settle();
    while (!shows() && this.clock.step(limit));
    expect(message.text).toMatch(expected);
  }

  async sessions(): Promise<Session[]> {
    const rows = await this.db.selectFrom("sessions").select("data").execute();
    return rows.map((row) => JSON.parse(row.data));
  }

  /** The hidden state behind a live board, for a test that must know the deal. */
  async stateOf<State>(board: Message): Promise<State> {
    const ids = board.buttons.map(({ customId }) => customId.split(":"));
    const id = ids.find(([route]) => route === "play")?.[2] ?? "";
    const session = await this.services.sessions.find("id", id);
    if (!session) throw new Error(`No session is behind this message:\n${board.text}`);
    return session.state as State;
  }

  results() {
    return this.db.selectFrom("results").selectAll().orderBy("at").execute();
  }

  /** For a test that provokes violations: returns their kinds and clears the request log too. */
  takeViolations() {
    const kinds = this.discord.violations.map(({ kind }) => kind);
    this.discord.clearLogs();
    return kinds;
  }

  takeErrors() {
    return this.#errors.splice(0);
  }

  #paced(player: Player): Player {
    for (const name of ["command", "click", "select", "submit"]) {
      const act = player[name].bind(player);
      player[name] = async (...args: unknown[]) => {
        await this.pass(this.thinkMs);
        // A player reads a new screen before pressing a button that ends something.
        const isEarly = name === "click" && guardTimeLeft(args[0], args[1], this.clock.now()) > 0;
        if (isEarly) await this.pass(SECOND);
        const outcome = await act(...args);
        await this.settle();
        return outcome;
      };
    }
    const enter = player.in.bind(player);
    player.in = (channel) => this.#paced(enter(channel));
    return player;
  }
}
