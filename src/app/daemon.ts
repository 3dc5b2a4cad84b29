import { type Cancel, type Clock, MINUTE, SECOND, sleep, systemClock } from "../lib/clock.ts";
import { Unreachable } from "../lib/operator-error.ts";
import { version } from "../lib/package.ts";
import { spanText } from "../lib/units.ts";
import { type Bot, type BotParts, startBot } from "./bot.ts";
import { NightlyBackups } from "./nightly-backups.ts";
import { backupFolder } from "./settings.ts";
import { type Condition, REPORT_INTERVAL, statusFile, writeReport } from "./status-file.ts";

const FIRST_WAIT = 2 * SECOND;
const LONGEST_WAIT = 5 * MINUTE;

const DOWN = {
  gateway: "The connection to Discord is down, and is being retried.",
  database: "The database takes no writes, so no move can be saved.",
};

/** The bot as it runs unattended: it waits out an outage at the start, reports, and takes backups. */
export class Daemon {
  private readonly clock: Clock;
  private readonly stopping = new AbortController();
  private starting?: Promise<Bot>;
  private bot?: Bot;
  private backups?: NightlyBackups;
  private waitingBecause?: string;
  private cancelReport?: Cancel;
  private reportFails = false;
  private writing = Promise.resolve();

  constructor(private readonly parts: BotParts) {
    this.clock = parts.clock ?? systemClock;
  }

  /** Rejects with a fault that waiting cannot cure, and resolves only if `stop` ends a wait. */
  async run(onConnected: (bot: Bot) => void): Promise<void> {
    const { settings, log } = this.parts;
    log.info({ version, node: process.versions.node }, "Tiletone is starting");
    try {
      await this.report();
      const bot = await this.startWhenReachable();
      if (this.stopping.signal.aborted) return;
      const [dataDir, folder] = [settings.DATA_DIR, backupFolder(settings)];
      this.bot = bot;
      if (folder) this.backups = new NightlyBackups({ dataDir, folder, clock: this.clock, log });
      await this.report();
      onConnected(bot);
      throw await bot.refused;
    } catch (error) {
      if (this.stopping.signal.aborted) return;
      await this.shutDown((error as Error).message);
      throw error;
    }
  }

  /** `reason` is a whole sentence. */
  stop(reason: string): Promise<void> {
    this.parts.log.info(`Tiletone is stopping. ${reason}`);
    return this.shutDown(reason);
  }

  private async shutDown(reason: string): Promise<void> {
    this.stopping.abort();
    this.cancelReport?.();
    this.backups?.stop();
    const written = this.write({ state: "stopped", notes: [reason] });
    const bot = await this.starting?.catch(() => undefined);
    await Promise.all([bot?.stop(), written]);
  }

  /** Logging in is the last step of a start, so the tries that fail spend no login. */
  private async startWhenReachable(): Promise<Bot> {
    for (let wait = FIRST_WAIT; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
      try {
        this.stopping.signal.throwIfAborted();
        this.starting = startBot(this.parts);
        return await this.starting;
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        const ms = Math.max(wait, error.retryAfterMs);
        this.waitingBecause = error.message;
        await this.report();
        this.parts.log.warn(`${error.message} Trying again in ${spanText(ms)}.`);
        await sleep(this.clock, ms, this.stopping.signal);
      }
    }
  }

  private async report(): Promise<void> {
    const condition = await this.condition();
    if (this.stopping.signal.aborted) return;
    this.cancelReport?.();
    this.cancelReport = this.clock.after(REPORT_INTERVAL, () => void this.report());
    await this.write(condition);
  }

  private async condition(): Promise<Condition> {
    const { bot, backups, waitingBecause } = this;
    if (!bot) return { state: "starting", notes: waitingBecause ? [waitingBecause] : [] };
    const { gateway, database } = await bot.health();
    const notes = [
      gateway === "down" && DOWN.gateway,
      database === "down" && DOWN.database,
      backups?.problem,
    ].filter((note) => typeof note === "string");
    return { state: "connected", notes, servers: bot.serverCount(), art: bot.artProgress() };
  }

  /** Reports are written in turn, so that an earlier one never replaces "stopped". */
  private write(condition: Condition): Promise<void> {
    this.writing = this.writing.then(() => this.tryToWrite(condition));
    return this.writing;
  }

  /** Games go on without a report, so a failure is only logged, and only once in a row. */
  private async tryToWrite(condition: Condition): Promise<void> {
    const { settings, log } = this.parts;
    const file = statusFile(settings);
    try {
      await writeReport(file, condition);
      this.reportFails = false;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!this.reportFails)
        log.warn(`${file} cannot be written (${code}), so tiletone status is out of date.`);
      this.reportFails = true;
    }
  }
}
