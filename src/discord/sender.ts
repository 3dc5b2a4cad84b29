import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type APIInteractionResponse,
  type Client,
  DiscordAPIError,
  HTTPError,
  RateLimitError,
  type RawFile,
  REST,
  RESTJSONErrorCodes,
  type RESTPatchAPIWebhookWithTokenMessageJSONBody,
  Routes,
} from "discord.js";
import { type Clock, MINUTE, SECOND, sleep } from "../clock.ts";
import type { Logger } from "../log.ts";

const ANSWER_DEADLINE = 3 * SECOND;
// Tokens last 15 minutes. Using a dead one is a 401, and those count towards a ban.
const TOKEN_LIFE = 14.5 * MINUTE;
const REQUEST_TIMEOUT = 5 * SECOND;

const GONE: readonly unknown[] = [
  RESTJSONErrorCodes.UnknownMessage,
  RESTJSONErrorCodes.UnknownChannel,
  RESTJSONErrorCodes.MissingAccess,
  RESTJSONErrorCodes.MissingPermissions,
];

/** "gone" means that the message can never be edited again; "failed", only that this try failed. */
export type Delivery = "accepted" | "gone" | "failed";
export type Throttled = { retryAfter: number };

/** The right to answer an interaction and edit that answer. It never leaves memory. */
export interface Token {
  applicationId: string;
  secret: string;
  receivedAt: number;
}

export interface MessageAddress {
  channelId: string;
  messageId?: string;
  private: boolean;
}

export type MessageBody = RESTPatchAPIWebhookWithTokenMessageJSONBody;

/** Every request that shows a player something. No method throws. */
export class Sender {
  readonly rest: REST;
  readonly events = new EventEmitter<{ answered: [ms: number]; unreachable: [] }>();
  readonly inFlight = new Set<Promise<unknown>>();

  constructor(
    private readonly client: Client,
    private readonly clock: Clock,
    private readonly log: Logger,
  ) {
    // Interaction routes are exempt from the global limit, which the client's own REST would apply.
    this.rest = new REST({
      api: client.rest.options.api,
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      rejectOnRateLimit: () => true,
      timeout: REQUEST_TIMEOUT,
      // It keeps a queue for every token until this sweep.
      handlerSweepInterval: MINUTE,
    });
  }

  async answer(
    interactionId: string,
    token: Token,
    body: APIInteractionResponse,
    files?: RawFile[],
  ): Promise<Delivery> {
    const route = Routes.interactionCallback(interactionId, token.secret);
    for (;;) {
      const outcome = await this.attempt(this.rest.post(route, { body, files, auth: false }));
      if (outcome === "accepted") this.events.emit("answered", this.clock.now() - token.receivedAt);
      if (typeof outcome === "string") return outcome;
      const retryAt = this.clock.now() + outcome.retryAfter;
      if (retryAt > token.receivedAt + ANSWER_DEADLINE) return "failed";
      // It counts as a request on its way, so that a shutdown waits for the retry.
      await this.attempt(delay(outcome.retryAfter));
    }
  }

  isUsable(token: Token | undefined): token is Token {
    return token !== undefined && this.clock.now() - token.receivedAt < TOKEN_LIFE;
  }

  /** Edits by token while that lasts, and then through the channel, if the message is public. */
  async tryEdit(
    address: MessageAddress,
    token: Token | undefined,
    body: MessageBody,
    files?: RawFile[],
  ): Promise<Delivery | Throttled> {
    if (this.isUsable(token)) {
      const route = Routes.webhookMessage(token.applicationId, token.secret);
      return this.attempt(this.rest.patch(route, { body, files, auth: false }));
    }
    const channel = this.client.channels.cache.get(address.channelId);
    const visible = channel !== undefined && !channel.isDMBased() && channel.viewable;
    if (address.private || address.messageId === undefined || !visible) return "failed";
    const route = Routes.channelMessage(address.channelId, address.messageId);
    return this.attempt(this.client.rest.patch(route, { body, files }));
  }

  /** As `tryEdit`, but waits out rate limits. */
  async edit(...request: Parameters<Sender["tryEdit"]>): Promise<Delivery> {
    for (;;) {
      const outcome = await this.tryEdit(...request);
      if (typeof outcome === "string") return outcome;
      await sleep(this.clock, outcome.retryAfter);
    }
  }

  /** Settles when the requests now on their way have been answered. */
  async close(): Promise<void> {
    while (this.inFlight.size > 0) {
      await Promise.allSettled(this.inFlight);
      await delay(0);
    }
    this.rest.clearHashSweeper();
    this.rest.clearHandlerSweeper();
  }

  private async attempt(request: Promise<unknown>): Promise<Delivery | Throttled> {
    this.inFlight.add(request);
    try {
      await request;
      return "accepted";
    } catch (error) {
      return this.classify(error);
    } finally {
      this.inFlight.delete(request);
    }
  }

  private classify(error: unknown): Delivery | Throttled {
    if (error instanceof RateLimitError) return { retryAfter: error.retryAfter };
    const code = error instanceof DiscordAPIError ? error.code : undefined;
    // The retry of a 5xx that had taken effect.
    if (code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) return "accepted";
    if (GONE.includes(code)) return "gone";
    if (code === undefined && !(error instanceof HTTPError)) this.events.emit("unreachable");
    this.log.warn({ err: error }, "Discord did not take a request");
    return "failed";
  }
}
