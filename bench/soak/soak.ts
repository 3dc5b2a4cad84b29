import { writeFile } from "node:fs/promises";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as delay } from "node:timers/promises";
import { type LocalDiscord, startLocalDiscord } from "../../playground/discord/index.ts";
import { makeCertificate, startVoiceServer } from "../../playground/voice/index.ts";
import { addDays, DAYS_A_WEEK, findMonday, toDay } from "../../src/lib/calendar.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { BotChild, BotLost, certificateIn } from "./bot/child.ts";
import { CountedClock } from "./bot/counted-clock.ts";
import { hasPostUnderWay, readFinishes, readReplays, readStored } from "./bot/database.ts";
import type { SabotageName } from "./bot/sabotage.ts";
import { Chaos } from "./chaos.ts";
import { checkCoverage } from "./coverage.ts";
import { Excuses } from "./excuses.ts";
import { checkLeftOvers } from "./left-overs.ts";
import { type Luck, luckFor } from "./luck.ts";
import { judgeMemory, type Weighing } from "./memory.ts";
import { Crowd } from "./players/crowd.ts";
import { passBy } from "./players/passers-by.ts";
import { Relays } from "./players/relays.ts";
import type { Venue } from "./players/visitor.ts";
import { audit } from "./record/audit.ts";
import { PlayRecord } from "./record/record.ts";
import { auditReplays } from "./record/replays.ts";
import { watch } from "./record/watch.ts";
import { Report } from "./report.ts";
import { Servers } from "./servers.ts";

const LATENCY_MS = 20;
/** Besides the crowd, one team plays relays for so many of its players. */
const PLAYERS_A_RELAY_TEAM = 20;
const WEIGHINGS = 12;
const CLOSING_TIME = 1 * MINUTE;
/** Longer than a dead process keeps its claim on a post, and shorter than Discord keeps its nonce. */
const RESTART_GAP = 40 * SECOND;
const POSTING_TIME = 2 * MINUTE;
const RETRY_MS = 250;
const ANSWERS = ["updated", "replied", "modal", "acknowledged"];
/** How often each of these strikes, for each kill. */
const STRIKES = { dropGateway: 1, deleteChannel: 2, takePermissions: 3 } as const;
/** A player loses their board about this often. */
const BOARD_LIFE = 2 * MINUTE;

export interface Plan {
  seed: number;
  players: number;
  seconds: number;
  calmSeconds: number;
  killEvery: number;
  break?: SabotageName;
}

type Say = (line: string) => void;

export async function runSoak(plan: Plan, dataDir: string, say: Say): Promise<Report> {
  const history = { frames: 0, requests: 0, violations: 0, privateMessages: 0 };
  const clock = new CountedClock();
  const certificate = await makeCertificate();
  await writeFile(certificateIn(dataDir), certificate.cert);
  const voice = await startVoiceServer({ certificate });
  const discord = await startLocalDiscord({ latency: LATENCY_MS, history, clock, voice });
  const soak = new Soak(plan, discord, clock, dataDir, say);
  voice.onAudio(() => soak.report.count("played: frames of sound"));
  try {
    await soak.run();
  } catch (error) {
    if (!(error instanceof BotLost)) throw error;
    soak.report.fail("crash", `${error.message} The run was cut short.`);
  } finally {
    await soak.stop();
    await discord.close();
    await voice.close();
  }
  return soak.report;
}

class Soak {
  readonly report = new Report((line) => this.say(line));
  readonly #record = new PlayRecord(this.report);
  readonly #venue: Venue = { record: this.#record, report: this.report, hours: "open" };
  readonly #excuses = new Excuses();
  readonly #luck: Luck;
  readonly #crowd: Crowd;
  readonly #relays: Relays;
  readonly #chaos: Chaos;
  readonly #servers: Servers;
  #bot: BotChild;

  constructor(
    private readonly plan: Plan,
    private readonly discord: LocalDiscord,
    private readonly discordClock: CountedClock,
    private readonly dataDir: string,
    private readonly say: Say,
  ) {
    this.#luck = luckFor(plan.seed, "schedule");
    this.#crowd = new Crowd(discord, this.#venue, plan.players, plan.seed);
    const teams = Math.ceil(plan.players / PLAYERS_A_RELAY_TEAM);
    this.#relays = new Relays(discord, this.#venue, teams, plan.seed);
    this.#servers = new Servers(discord, this.report);
    this.#chaos = new Chaos({
      discord,
      luck: luckFor(plan.seed, "faults"),
      excuses: this.#excuses,
      report: this.report,
      boards: () => [...this.#crowd.boards, ...this.#relays.boards],
    });
    watch(discord, this.#record);
    this.#bot = this.#startBot();
  }

  async run(): Promise<void> {
    const { plan, report, say } = this;
    const { timers: idleTimers } = await this.#bot.ready;
    await this.#servers.setUp();
    const stalls = monitorEventLoopDelay();
    stalls.enable();
    const playing = Promise.all([
      this.#crowd.play(),
      this.#relays.play(),
      passBy(this.discord, this.#venue),
    ]);
    this.#unleash();
    await this.#killRepeatedly();
    say(`No more kills: weighing the heap for ${plan.calmSeconds} s.`);
    say(judgeMemory(await this.#weighRepeatedly(), report));

    say("No more faults: the players are finishing.");
    this.#chaos.active = false;
    this.#venue.hours = "closing";
    await Promise.race([playing, delay(CLOSING_TIME, undefined, { ref: false })]);
    this.#venue.hours = "closed";
    await playing;
    report.count("machine: longest stall in ms", Math.round(stalls.max / 1e6));

    const monday = findMonday(toDay(Date.now()));
    this.#servers.checksPace = false;
    const { lastKillAt } = this.#excuses;
    await checkLeftOvers({ bot: this.#bot, record: this.#record, report, idleTimers, lastKillAt });
    await this.#bot.kill();
    const stored = readStored(this.dataDir);
    const results = stored.results.filter(({ slot }) => slot !== "relay");
    audit(this.#record, { ...stored, results }, report);
    this.#relays.audit(stored.results);
    auditReplays(readReplays(this.dataDir), stored.results, report);
    say("The week ends, with faults again and a kill in mid-post.");
    await this.#endWeek(monday);
    checkCoverage(report, plan.players * (plan.seconds + plan.calmSeconds));
  }

  async stop(): Promise<void> {
    this.#chaos.active = false;
    this.#venue.hours = "closed";
    await this.#bot.kill();
  }

  get #answered(): number {
    return ANSWERS.reduce((sum, kind) => sum + this.report.countOf(`interactions: ${kind}`), 0);
  }

  #startBot(): BotChild {
    const { discord, dataDir, report } = this;
    return new BotChild({ discord, dataDir, report, sabotage: this.plan.break });
  }

  #about(ms: number): number {
    return this.#luck.between(Math.round(ms * 0.7), Math.round(ms * 1.3));
  }

  #unleash(): void {
    const chaos = this.#chaos;
    const repeat = async (everyMs: number, strike: () => boolean): Promise<void> => {
      let wait = this.#about(everyMs);
      for (;;) {
        await delay(wait, undefined, { ref: false });
        if (!chaos.active) return;
        wait = strike() ? this.#about(everyMs) : RETRY_MS;
      }
    };
    chaos.active = true;
    void repeat(BOARD_LIFE / this.plan.players, () => chaos.deleteBoard());
    for (const [fault, times] of Object.entries(STRIKES)) {
      void repeat((this.plan.killEvery * SECOND) / times, () =>
        chaos[fault as keyof typeof STRIKES](),
      );
    }
  }

  async #killRepeatedly(): Promise<void> {
    const { plan, report } = this;
    const startedAt = Date.now();
    const endsAt = startedAt + plan.seconds * SECOND;
    for (;;) {
      const life = this.#about(plan.killEvery * SECOND);
      if (Date.now() + life > endsAt) return delay(Math.max(0, endsAt - Date.now()));
      await delay(life);
      const killedAt = Date.now();
      await this.#bot.kill();
      this.#excuses.wentDown("kill", killedAt);
      report.count("faults: kills");
      const second = Math.round((killedAt - startedAt) / SECOND);
      this.say(
        `${second} s: killed. ${this.#answered} answers, ${report.findings.length} findings.`,
      );
      this.#bot = this.#startBot();
      await this.#bot.ready;
    }
  }

  /** Moves Discord on to the next Wednesday. The bot reads the time from it as it starts. */
  async #endWeek(monday: string): Promise<void> {
    const { discord, discordClock, dataDir, report } = this;
    const wednesday = Date.parse(`${addDays(monday, DAYS_A_WEEK + 2)}T12:00Z`);
    discordClock.skip(wednesday - discordClock.now());
    let hasPosted = false;
    discord.faults.once({ kind: "hang", when: "after" }, ({ route }) => {
      hasPosted ||= route === "/channels/:channel/messages";
      return hasPosted;
    });
    this.#bot = this.#startBot();
    await this.#bot.ready;
    await this.#servers.setUp();
    await discord.until(() => hasPosted, POSTING_TIME).catch(() => {});
    await this.#bot.kill();
    if (hasPosted) report.count("faults: kills in mid-post");

    discordClock.skip(RESTART_GAP);
    this.#bot = this.#startBot();
    await this.#bot.ready;
    this.#chaos.active = true;
    const today = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" }).format(
      wednesday,
    );
    const missing = (): string[] => this.#servers.missing(readFinishes(dataDir, monday), today);
    const giveUpAt = Date.now() + POSTING_TIME;
    // The retry of the post that was cut short must come too, or a second copy would go unseen.
    while ((missing().length > 0 || hasPostUnderWay(dataDir)) && Date.now() < giveUpAt)
      await delay(SECOND);
    for (const line of missing()) report.fail("post", line);
  }

  async #weighRepeatedly(): Promise<Weighing[]> {
    const weighings: Weighing[] = [];
    while (weighings.length < WEIGHINGS) {
      await delay((this.plan.calmSeconds * SECOND) / WEIGHINGS);
      const { heap } = await this.#bot.ask({ do: "weigh" });
      weighings.push({ heap, interactions: this.#answered });
    }
    return weighings;
  }
}
