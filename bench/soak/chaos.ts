import type {
  ApiRequest,
  Deliveries,
  GatewayEvent,
  LocalDiscord,
  Message,
  RestFault,
} from "../../playground/discord/index.ts";
import { SECOND } from "../../src/lib/clock.ts";
import type { Excuses } from "./excuses.ts";
import type { Luck } from "./luck.ts";
import type { Report } from "./report.ts";

const PERCENT = { serverError: 5, rateLimit: 2, repeat: 5, reorder: 5 };
const SERVER_ERRORS = [500, 502, 503, 504];
const RETRY_AFTER_MS = [50, 900] as const;
const EVENT_DELAY_MS = [20, 1000] as const;
/** Longer than any delay of an event, so that the bot ends up knowing the truth. */
const DENIAL_MS = 8 * SECOND;
/** No bot could tell who is still there if an arrival came again after its departure. */
const IN_ORDER = /^(VOICE_|GUILD_(CREATE|DELETE))/;

export interface ChaosParts {
  discord: LocalDiscord;
  luck: Luck;
  excuses: Excuses;
  report: Report;
  /** The messages that players are now using. */
  boards(): Message[];
}

/** Every fault but the kills. Those of requests and events strike while `active`. */
export class Chaos {
  active = false;
  #drops = 0;

  constructor(private readonly parts: ChaosParts) {
    const { discord, excuses, report } = parts;
    discord.faults.rest = (request) => (this.active ? this.#strike(request) : undefined);
    discord.faults.event = (event) => (this.active ? this.#disturb(event) : undefined);
    discord.events.on("request", (request) => excuses.answered(request));
    discord.events.on("connection", () => {
      if (discord.connectedShards.length > 0) excuses.cameBack(Date.now());
    });
    discord.events.on("violation", (violation) => {
      const excuse = excuses.excuseFor(violation);
      if (excuse) report.count(`excused: ${excuse}`);
      else {
        const what = JSON.stringify({ ...violation, provoked: undefined });
        report.fail("invalid-request", `${what} under ${excuses.describe(violation)}`);
      }
    });
  }

  /** With a resume and without, by turns. Returns false if there is no connection to drop. */
  dropGateway(): boolean {
    const { discord, excuses, report } = this.parts;
    if (discord.connectedShards.length === 0) return false;
    const resumable = this.#drops++ % 2 === 0;
    discord.dropGateway({ resumable });
    excuses.wentDown("drop", Date.now());
    report.count(`faults: drops ${resumable ? "with" : "without"} a resume`);
    return true;
  }

  deleteBoard(): boolean {
    return this.#onBoard("boards deleted", (board) => board.delete());
  }

  deleteChannel(): boolean {
    return this.#onBoard("channels deleted", ({ channel }) => {
      channel.guild?.addTextChannel(channel.name);
      channel.delete();
    });
  }

  takePermissions(): boolean {
    return this.#onBoard("permissions taken", ({ channel }) => {
      channel.denyBot("ViewChannel", "SendMessages");
      this.parts.excuses.denied(Date.now());
      const giveBack = (): void => {
        if (!channel.deleted) channel.allowBot("ViewChannel", "SendMessages");
      };
      setTimeout(giveBack, DENIAL_MS).unref();
    });
  }

  #onBoard(name: string, harm: (board: Message) => void): boolean {
    const { boards, luck, report } = this.parts;
    const live = boards().filter(
      ({ deleted, channel }) => !deleted && channel.guild && channel.overwrites.size === 0,
    );
    if (live.length === 0) return false;
    harm(luck.pick(live));
    report.count(`faults: ${name}`);
    return true;
  }

  #strike(request: ApiRequest): RestFault | undefined {
    const { luck, excuses, report } = this.parts;
    let fault: RestFault;
    if (luck.chance(PERCENT.serverError)) {
      const when = luck.pick(["before", "after"] as const);
      fault = { kind: "server-error", status: luck.pick(SERVER_ERRORS), when };
      report.count(`faults: 5xx ${when} the effect`);
    } else if (luck.chance(PERCENT.rateLimit)) {
      fault = { kind: "rate-limit", retryAfterMs: luck.between(...RETRY_AFTER_MS) };
      report.count("faults: 429s");
    } else return undefined;
    excuses.struck(request, fault);
    return fault;
  }

  #disturb({ name, data }: GatewayEvent): Deliveries | undefined {
    const { luck, excuses, report } = this.parts;
    if (IN_ORDER.test(name)) return undefined;
    const delay = luck.between(...EVENT_DELAY_MS);
    if (luck.chance(PERCENT.repeat)) {
      report.count("faults: events repeated");
      return [0, luck.pick([0, delay])];
    }
    if (!luck.chance(PERCENT.reorder)) return undefined;
    report.count("faults: events reordered");
    if (name === "INTERACTION_CREATE") excuses.delayed((data as { id: string }).id, delay);
    return [delay];
  }
}
