import { type Clock, HOUR, MINUTE, SECOND } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { Unreachable } from "../lib/operator-error.ts";

/** Discord's ordinary rate limits are over within this time. */
export const LONG_WAIT = 10 * SECOND;
/** The limit on all of a bot's requests may ask for a minute or so. Far more than that is a ban. */
const LONG_GLOBAL_WAIT = 5 * MINUTE;
const FIRST_PAUSE = SECOND;
const LONGEST_PAUSE = MINUTE;
/** The scopes of the limits on one route, which say nothing about any other. */
const ROUTE_SCOPES: readonly unknown[] = ["user", "shared"];

const GLOBAL_LIMIT =
  "The bot has met Discord's global rate limit, so some requests wait. This is not a ban. " +
  "If it repeats, look for another program that uses the same DISCORD_TOKEN";

/** What a 429 says about itself. `retryAfter` is in seconds. */
export interface LimitHeaders {
  retryAfter?: string | null;
  scope?: string | null;
}

/** A request met a ban, or was held back by one. It may be tried again after `retryAfter` ms. */
export class Banned extends Unreachable {
  constructor(
    message: string,
    readonly retryAfter: number,
  ) {
    super(message);
  }
}

/**
 * The one pause that all requests share while Discord has banned this host's address. Each pause is
 * twice the last, and ends with one request that finds out whether the ban still holds.
 */
export class Ban {
  /** When a request was last refused or held back. */
  lastFeltAt = Number.NEGATIVE_INFINITY;
  private current?: { message: string; pause: number; until: number; isProbing: boolean };

  constructor(
    private readonly clock: Clock,
    private readonly log?: Logger,
  ) {}

  get isPausing(): boolean {
    return this.current !== undefined && this.clock.now() < this.current.until;
  }

  /** Call it before each request. It returns an error if the request must not be sent. */
  holdBack(): Banned | undefined {
    const { current } = this;
    if (!current) return undefined;
    if (this.isPausing) return this.felt(current);
    current.isProbing = true;
    current.until = this.clock.now() + FIRST_PAUSE;
    return undefined;
  }

  /** Call it with each response. It returns an error if the response shows a ban. */
  noteResponse(status: number, { retryAfter, scope }: LimitHeaders): Banned | undefined {
    const wait = Number(retryAfter) * SECOND || undefined;
    if (status !== 429 || !isBan(wait, scope)) {
      if (status === 429 && scope === "global") this.log?.warn({ retryAfter }, GLOBAL_LIMIT);
      // The answer to a request from before the ban proves nothing.
      if (this.current?.isProbing) this.lift();
      return undefined;
    }
    if (!this.current) this.log?.warn(describeBan(wait));
    if (!this.current || this.current.isProbing) {
      const pause = this.current ? Math.min(2 * this.current.pause, LONGEST_PAUSE) : FIRST_PAUSE;
      const until = this.clock.now() + pause;
      this.current = { message: describeBan(wait), pause, until, isProbing: false };
    }
    return this.felt(this.current);
  }

  private felt({ message, until }: { message: string; until: number }): Banned {
    this.lastFeltAt = this.clock.now();
    return new Banned(message, Math.max(0, until - this.lastFeltAt));
  }

  private lift(): void {
    this.current = undefined;
    this.log?.info("Discord takes requests again");
  }
}

function isBan(wait: number | undefined, scope: LimitHeaders["scope"]): boolean {
  if (wait === undefined) return true;
  return (
    !ROUTE_SCOPES.includes(scope) && wait > (scope === "global" ? LONG_GLOBAL_WAIT : LONG_WAIT)
  );
}

function describeBan(wait: number | undefined): string {
  const length = wait === undefined ? "and did not say for how long" : `for ${inWords(wait)}`;
  return (
    `Discord has banned this host's IP address with a 429, ${length}. ` +
    "Wait, or move to another address: on a shared host, another tenant may be the cause."
  );
}

/** Such as "22 h 59 min (82721 s)". */
export function inWords(ms: number): string {
  const seconds = `${Math.floor(ms / SECOND)} s`;
  if (ms < 2 * MINUTE) return seconds;
  const minutes = Math.ceil(ms / MINUTE) * MINUTE;
  const hours = minutes < HOUR ? "" : `${Math.floor(minutes / HOUR)} h `;
  return `${hours}${(minutes % HOUR) / MINUTE} min (${seconds})`;
}
