import { RESTJSONErrorCodes } from "discord-api-types/v10";
import { type Clock, HOUR, MINUTE, SECOND } from "../../../src/lib/clock.ts";
import { ApiError } from "../base/errors.ts";
import { Quota } from "../base/quota.ts";
import type { Profile } from "../world/world.ts";

interface Rule {
  limit: number;
  per: number;
  /** Only buckets of the "user" scope appear in the headers of successful requests. */
  scope: "user" | "shared" | "global";
  code?: number;
}

const RULES = {
  global: { limit: 50, per: SECOND, scope: "global" },
  // No figure is known for the routes that describe the application, so they get the global one.
  application: { limit: 50, per: SECOND, scope: "user" },
  // Also unpublished. This is low enough that uploading the art has to obey the headers.
  emoji: { limit: 40, per: SECOND, scope: "user" },
  webhook: { limit: 5, per: 2 * SECOND, scope: "user" },
  followUps: { limit: 30, per: MINUTE, scope: "shared" },
  channelPost: { limit: 5, per: 5 * SECOND, scope: "user" },
  channelEdit: { limit: 5, per: 5 * SECOND, scope: "user" },
  channelDelete: { limit: 5, per: 5 * SECOND, scope: "user" },
  oldMessageEdit: {
    limit: 3,
    per: 6 * SECOND,
    scope: "shared",
    code: RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
  },
} as const satisfies Record<string, Rule>;

/** Limits of the worst profile alone. No header shows them, and each comes back only as a whole. */
const HIDDEN_QUOTAS = {
  /** For each channel, edits by token and follow-ups together. */
  tokenMessages: { limit: 30, per: MINUTE },
  newEmojis: { limit: 50, per: HOUR },
} as const;

/** This many answers of 401, 403 or 429 within the window get the bot's address banned. */
const INVALID_REQUEST_LIMIT = 10_000;
const INVALID_REQUEST_WINDOW = 10 * MINUTE;
const INVALID_STATUSES = [401, 403, 429];
/** Discord does not publish the length of a ban, so this is a guess. */
const BAN_LENGTH = HOUR;

type BucketName = keyof typeof RULES;

export function tooManyRequests(waitMs: number, scope: Rule["scope"], code?: number): ApiError {
  const global = scope === "global";
  const body = {
    message: `${scope === "shared" ? "The resource is" : "You are"} being rate limited.`,
    retry_after: waitMs / SECOND,
    global,
    code,
  };
  return new ApiError(429, body, {
    "retry-after": String(Math.ceil(waitMs / SECOND)),
    "x-ratelimit-scope": scope,
    ...(global && { "x-ratelimit-global": "true" }),
  });
}

/** Buckets that refill gradually. Each is one number: the time at which it will be full again. */
export class RateLimits {
  readonly #clock: Clock;
  /** A WeakMap, so that a bucket is freed with its interaction or channel. */
  readonly #fullAt = new WeakMap<object, Partial<Record<BucketName, number>>>();
  readonly #quotas = new WeakMap<object, Quota>();
  readonly #isWorst: boolean;
  readonly #invalidRequests: Quota;
  #bannedUntil = 0;

  constructor(clock: Clock, profile: Profile) {
    this.#clock = clock;
    this.#isWorst = profile === "worst";
    this.#invalidRequests = new Quota(clock, INVALID_REQUEST_LIMIT, INVALID_REQUEST_WINDOW);
  }

  /** Throws a 429 while the bot is banned. */
  checkBan(): void {
    const left = this.#bannedUntil - this.#clock.now();
    if (left > 0) throw tooManyRequests(left, "global");
  }

  /** Counts a refusal towards a ban, if it is of a kind that Discord counts. */
  countRefusal({ status, headers }: ApiError): void {
    const now = this.#clock.now();
    const excused =
      (headers["x-ratelimit-scope"] === "shared" && !this.#isWorst) || now < this.#bannedUntil;
    if (excused || !INVALID_STATUSES.includes(status)) return;
    this.#invalidRequests.take();
    if (this.#invalidRequests.left === 0) this.#bannedUntil = now + BAN_LENGTH;
  }

  /** In the worst profile, takes a request from `owner`'s one hidden quota, or throws a 429. */
  spendHidden(name: keyof typeof HIDDEN_QUOTAS, owner: object): void {
    if (!this.#isWorst) return;
    const { limit, per } = HIDDEN_QUOTAS[name];
    const quota = this.#quotas.get(owner) ?? new Quota(this.#clock, limit, per);
    this.#quotas.set(owner, quota);
    if (!quota.take()) throw tooManyRequests(quota.renewsIn, "shared");
  }

  /** Takes a request from `owner`'s bucket and describes it in `headers`, or throws a 429. */
  spend(name: BucketName, owner: object, headers: Record<string, string>): void {
    const { limit, per, scope, code }: Rule = RULES[name];
    const now = this.#clock.now();
    const buckets = this.#fullAt.get(owner) ?? {};
    const refill = per / limit;
    const owed = Math.max(0, (buckets[name] ?? now) - now);
    const wait = owed + refill - per;
    const untilFull = wait > 0 ? owed : owed + refill;
    buckets[name] = now + untilFull;
    this.#fullAt.set(owner, buckets);
    if (scope === "user") {
      headers["x-ratelimit-bucket"] = name;
      headers["x-ratelimit-limit"] = String(limit);
      headers["x-ratelimit-remaining"] = String(
        Math.max(0, Math.floor((per - untilFull) / refill)),
      );
      headers["x-ratelimit-reset"] = ((now + untilFull) / SECOND).toFixed(3);
      headers["x-ratelimit-reset-after"] = (untilFull / SECOND).toFixed(3);
    }
    if (wait > 0) throw tooManyRequests(wait, scope, code);
  }
}
