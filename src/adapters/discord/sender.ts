import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type APIInteractionResponse,
  type Client,
  DiscordAPIError,
  HTTPError,
  RateLimitError,
  REST,
  RESTJSONErrorCodes,
  type RouteLike,
  Routes,
} from "discord.js";
import type { Delivery, EditToken, MessageSender, Throttled } from "../../engine/ports.ts";
import type { MessageAddress } from "../../engine/session.ts";
import { type Clock, MINUTE, SECOND, sleep } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import type { Block } from "../../ui/blocks.ts";
import type { Upload } from "../../ui/reply.ts";
import { messageBody } from "./bodies.ts";
import { callbackPoster, type PostCallback } from "./callbacks.ts";

const ANSWER_DEADLINE = 3 * SECOND;
const ANSWER_RETRIES = 3;
// Tokens last 15 minutes. Using a dead one is a 401, and those count towards a ban.
const TOKEN_LIFE = 14.5 * MINUTE;
const REQUEST_TIMEOUT = 5 * SECOND;

const GONE: readonly unknown[] = [
  RESTJSONErrorCodes.UnknownMessage,
  RESTJSONErrorCodes.UnknownChannel,
  RESTJSONErrorCodes.MissingAccess,
  RESTJSONErrorCodes.MissingPermissions,
];

type AnswerPayload = string | { body: APIInteractionResponse; files: Upload[] };

/** Every request that shows a player something. No method throws. */
export class Sender implements MessageSender {
  readonly rest: REST;
  /** "refused" is for the failures that no REST instance reports. Its status is 0 for no answer. */
  readonly events = new EventEmitter<{ answered: [ms: number]; refused: [status: number] }>();
  readonly inFlight = new Set<Promise<unknown>>();
  private readonly postCallback: PostCallback;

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
    this.postCallback = callbackPoster(this.rest.options);
  }

  answer(
    id: string,
    token: EditToken,
    body: APIInteractionResponse,
    files?: Upload[],
  ): Promise<Delivery> {
    const route = Routes.interactionCallback(id, token.secret);
    // As text at once: the objects of a board would otherwise be kept until Discord answers.
    const payload = files ? { body, files } : JSON.stringify(body);
    return this.track(this.answerWithRetries(route, payload, token.receivedAt));
  }

  isUsable(token: EditToken | undefined): token is EditToken {
    return token !== undefined && this.clock.now() - token.receivedAt < TOKEN_LIFE;
  }

  /** Edits by token while that lasts, and then through the channel, if the message is public. */
  async tryEdit(
    address: MessageAddress,
    token: EditToken | undefined,
    blocks: Block[],
    files?: Upload[],
  ): Promise<Delivery | Throttled> {
    const body = messageBody(blocks, { files });
    if (this.isUsable(token)) {
      const route = Routes.webhookMessage(token.applicationId, token.secret);
      return this.track(this.attempt(this.rest.patch(route, { body, files, auth: false })));
    }
    const channel = this.client.channels.cache.get(address.channelId);
    const visible = channel !== undefined && !channel.isDMBased() && channel.viewable;
    if (address.private || address.messageId === undefined || !visible) return "failed";
    const route = Routes.channelMessage(address.channelId, address.messageId);
    return this.track(this.attempt(this.client.rest.patch(route, { body, files })));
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
    await Promise.all(this.inFlight);
    this.rest.clearHashSweeper();
    this.rest.clearHandlerSweeper();
  }

  private async track<T>(request: Promise<T>): Promise<T> {
    this.inFlight.add(request);
    const outcome = await request;
    this.inFlight.delete(request);
    return outcome;
  }

  private async answerWithRetries(
    route: RouteLike,
    payload: AnswerPayload,
    receivedAt: number,
  ): Promise<Delivery> {
    for (let retries = ANSWER_RETRIES; ; retries--) {
      const outcome = await (typeof payload === "string"
        ? this.tryCallback(route, payload, retries > 0)
        : this.attempt(this.rest.post(route, { ...payload, auth: false })));
      const took = this.clock.now() - receivedAt;
      if (outcome === "accepted") this.events.emit("answered", took);
      if (typeof outcome === "string") return outcome;
      if (retries === 0 || took + outcome.retryAfter > ANSWER_DEADLINE) return "failed";
      await delay(outcome.retryAfter);
    }
  }

  private async tryCallback(
    route: string,
    json: string,
    mayRetry: boolean,
  ): Promise<Delivery | Throttled> {
    const { status, code, message, retry_after } = await this.postCallback(route, json);
    if (status >= 200 && status < 300) return "accepted";
    this.events.emit("refused", status);
    // A 429 that names no wait is a ban, which no click outlives.
    if (status === 429 && typeof retry_after === "number")
      return { retryAfter: retry_after * SECOND };
    if (mayRetry && (status === 0 || status >= 500)) return { retryAfter: 0 };
    return this.classify(code, { status, code, cause: message });
  }

  private async attempt(request: Promise<unknown>): Promise<Delivery | Throttled> {
    try {
      await request;
      return "accepted";
    } catch (err) {
      if (err instanceof RateLimitError) return { retryAfter: err.retryAfter };
      if (err instanceof DiscordAPIError) return this.classify(err.code, { err });
      if (!(err instanceof HTTPError)) this.events.emit("refused", 0);
      return this.classify(undefined, { err });
    }
  }

  private classify(code: unknown, detail: object): Delivery {
    // The retry of a 5xx that had taken effect.
    if (code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) return "accepted";
    if (GONE.includes(code)) return "gone";
    this.log.warn(detail, "Discord did not take a request");
    return "failed";
  }
}
