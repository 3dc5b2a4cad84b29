import { RESTJSONErrorCodes } from "discord-api-types/v10";
import {
  type ApiRequest,
  type LoggedRequest,
  type RestFault,
  snowflakeTime,
  type Violation,
} from "../../playground/discord/index.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { CALLBACK } from "./record/watch.ts";

const ANSWER_DEADLINE = 3 * SECOND;
/** What the bot must be left of those 3 s for a missing answer to be its own fault. */
const TIME_TO_ANSWER = 1 * SECOND;
/** How long an event may take to reach the bot, the injected delay included. */
const NOTICE = 2 * SECOND;
/** The longest that one of Discord's buckets takes to refill. */
const BUCKET_MEMORY = 5 * SECOND;
/** The bot gives up on an answer after this many 5xx, or this many 429s. */
const TRIES = 4;
const GONE: unknown[] = [RESTJSONErrorCodes.UnknownMessage, RESTJSONErrorCodes.UnknownChannel];
const NO_INTERACTION = "";

/** What was done to one interaction, or to the requests that belong to none. */
interface Harm {
  eventDelay: number;
  throttledFor: number;
  throttledCallbacks: number;
  failedCallbacks: number;
  hiddenCallback: boolean;
  hiddenRequestAt: number;
  targetGone: boolean;
}

interface Outage {
  cause: "kill" | "drop";
  from: number;
  to: number;
}

/**
 * Decides which violations an injected fault made unavoidable. The local Discord's own `provoked`
 * is too kind: it would let a repeated event excuse a second answer.
 */
export class Excuses {
  readonly #harms = new Map<string, Harm>();
  readonly #outages: Outage[] = [];
  readonly #denials: number[] = [];

  get lastKillAt(): number {
    return this.#outages.findLast(({ cause }) => cause === "kill")?.from ?? 0;
  }

  struck({ interactionId, route, at }: ApiRequest, fault: RestFault): void {
    const harm = this.#harmTo(interactionId);
    const hidden = fault.kind === "server-error" && fault.when === "after";
    if (route !== CALLBACK) {
      if (hidden) harm.hiddenRequestAt = at;
    } else if (fault.kind === "rate-limit") {
      harm.throttledFor += fault.retryAfterMs;
      harm.throttledCallbacks++;
    } else {
      harm.failedCallbacks++;
      harm.hiddenCallback ||= hidden;
    }
  }

  answered({ interactionId, route, code }: LoggedRequest): void {
    if (route === CALLBACK && GONE.includes(code)) this.#harmTo(interactionId).targetGone = true;
  }

  delayed(interactionId: string, ms: number): void {
    this.#harmTo(interactionId).eventDelay = ms;
  }

  wentDown(cause: Outage["cause"], at: number): void {
    this.#outages.push({ cause, from: at, to: Number.POSITIVE_INFINITY });
  }

  cameBack(at: number): void {
    for (const outage of this.#outages) outage.to = Math.min(outage.to, at);
  }

  denied(at: number): void {
    this.#denials.push(at);
  }

  /** The cause, in a few words, or nothing if the bot is at fault. */
  excuseFor({ kind, interactionId, at }: Violation): string | undefined {
    const harm = this.#harmTo(interactionId);
    switch (kind) {
      case "second-acknowledgement":
        return harm.hiddenCallback ? "retry of a 5xx that took effect" : undefined;
      case "unanswered":
      case "late-acknowledgement":
        return interactionId && this.#whyNoAnswer(snowflakeTime(interactionId), harm);
      case "rate-limited":
        if (at - harm.hiddenRequestAt < BUCKET_MEMORY) return "429 after a 5xx hid the bucket";
        return undefined;
      case "forbidden":
        return this.#denials.some((denial) => at < this.#heardBy(denial))
          ? "403 before the news of it"
          : undefined;
      default:
        return undefined;
    }
  }

  /** What was done to a violation's interaction, for whoever has to find out why it failed. */
  describe({ interactionId, at }: Violation): string {
    const outage = this.#outages.findLast(({ from }) => from <= at);
    const since = outage ? `, ${at - outage.to} ms after a ${outage.cause} was over` : "";
    return `${JSON.stringify(this.#harmTo(interactionId))}${since}`;
  }

  #whyNoAnswer(sentAt: number, harm: Harm): string | undefined {
    const overlaps = (wanted: Outage["cause"], until: number): boolean =>
      this.#outages.some(
        ({ cause, from, to }) => cause === wanted && from <= until && sentAt <= to,
      );
    if (overlaps("kill", sentAt + ANSWER_DEADLINE)) return "no answer across a kill";
    if (overlaps("drop", sentAt + harm.eventDelay + TIME_TO_ANSWER)) {
      return "no answer across a gateway drop";
    }
    if (harm.targetGone) return "no answer on a deleted board";
    if (harm.failedCallbacks >= TRIES) return "no answer after four 5xx";
    if (harm.throttledCallbacks >= TRIES) return "no answer after four 429s";
    const held = harm.eventDelay + harm.throttledFor;
    return held > ANSWER_DEADLINE - TIME_TO_ANSWER ? "no answer after 2 s held up" : undefined;
  }

  /** By when the bot must have heard of something that happened at `time`. */
  #heardBy(time: number): number {
    const outages = this.#outages.filter(({ from, to }) => from <= time + NOTICE && time <= to);
    return Math.max(time, ...outages.map(({ to }) => to)) + NOTICE;
  }

  #harmTo(interactionId = NO_INTERACTION): Harm {
    const harm = this.#harms.get(interactionId) ?? {
      eventDelay: 0,
      throttledFor: 0,
      throttledCallbacks: 0,
      failedCallbacks: 0,
      hiddenCallback: false,
      hiddenRequestAt: Number.NEGATIVE_INFINITY,
      targetGone: false,
    };
    this.#harms.set(interactionId, harm);
    return harm;
  }
}
