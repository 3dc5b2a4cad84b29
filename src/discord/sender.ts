import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type APIInteractionResponse,
  type Client,
  InteractionResponseType,
  RateLimitError,
  REST,
  RESTJSONErrorCodes,
  type RouteLike,
  Routes,
} from "discord.js";
import type { Delivery, EditToken, MessageSender, Throttled } from "../engine/ports.ts";
import type { MessageAddress } from "../engine/session.ts";
import { type Clock, MINUTE, SECOND, sleep } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import type { Block } from "../ui/blocks.ts";
import type { Languages } from "../ui/languages.ts";
import type { Upload } from "../ui/reply.ts";
import { Banned } from "./ban.ts";
import { messageBody, plainBody } from "./bodies.ts";
import { callbackPoster, type PostCallback } from "./callbacks.ts";
import type { KnownEmojis } from "./emoji-fallback.ts";
import { sendOrUseUnicode } from "./emoji-fallback.ts";
import type { Http } from "./http.ts";
import {
  fallbackFor,
  isGone,
  type Refusal,
  ROUTE_NAMES,
  refusalOfBody,
  refusalOfError,
} from "./refusal.ts";

const ANSWER_DEADLINE = 3 * SECOND;
/** Failed requests and rate limits are counted apart, and each kind gets this many retries. */
const ANSWER_RETRIES = 3;
// Tokens last 15 minutes. Using a dead one is a 401, and those count towards a ban.
const TOKEN_LIFE = 14.5 * MINUTE;
const REQUEST_TIMEOUT = 5 * SECOND;

const ANSWERED_ELSEWHERE =
  "An interaction was already answered. If this repeats, another copy of the bot is running with " +
  "the same DISCORD_TOKEN: stop one, or give them one database and different SHARD_IDS";

type Attempt = "accepted" | Throttled | Refusal;

export interface SenderParts {
  client: Client;
  http: Http;
  art: KnownEmojis;
  clock: Clock;
  log: Logger;
  languages: Languages;
}

/** Every request that shows a player something. No method throws. */
export class Sender implements MessageSender {
  readonly events = new EventEmitter<{ answered: [ms: number] }>();
  readonly inFlight = new Set<Promise<unknown>>();
  readonly rest: REST;
  private channelEdits = 0;
  private readonly postCallback: PostCallback;
  /** The tokens whose answer is a "thinking" line. */
  private readonly deferred = new WeakSet<EditToken>();
  /** The tokens whose player has been told of a refused edit. */
  private readonly told = new WeakSet<EditToken>();

  constructor(private readonly parts: SenderParts) {
    // Interaction routes are exempt from the global limit, which the client's own REST would apply.
    this.rest = new REST({
      ...parts.http.restOptions,
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      rejectOnRateLimit: () => true,
      timeout: REQUEST_TIMEOUT,
      // It keeps a queue for every token until this sweep.
      handlerSweepInterval: MINUTE,
    });
    this.postCallback = callbackPoster(parts.http, REQUEST_TIMEOUT);
  }

  /** The requests that hold a connection. An edit through a channel mostly waits for a rate limit. */
  get load(): number {
    return this.inFlight.size - this.channelEdits;
  }

  /** If Discord refuses the content, the player gets a plain line, and the result is "failed". */
  answer(id: string, token: EditToken, body: APIInteractionResponse): Promise<Delivery> {
    const route = Routes.interactionCallback(id, token.secret);
    if (body.type === InteractionResponseType.DeferredChannelMessageWithSource)
      this.deferred.add(token);
    // As text at once: the objects of a board would otherwise be kept until Discord answers.
    return this.track(this.answerOrFallBack(route, JSON.stringify(body), token));
  }

  isUsable(token: EditToken | undefined): token is EditToken {
    return token !== undefined && this.parts.clock.now() - token.receivedAt < TOKEN_LIFE;
  }

  /** Edits by token while that lasts, and then through the channel, if the message is public. */
  tryEdit(
    address: MessageAddress,
    token: EditToken | undefined,
    blocks: Block[],
    files?: Upload[],
  ): Promise<Delivery | Throttled> {
    const request = { body: messageBody(blocks, { files }), files };
    return this.track(
      this.isUsable(token)
        ? this.editByToken(token, request)
        : this.editInChannel(address, request),
    );
  }

  /** As `tryEdit`, but waits out rate limits. */
  async edit(...request: Parameters<Sender["tryEdit"]>): Promise<Delivery> {
    for (;;) {
      const outcome = await this.tryEdit(...request);
      if (typeof outcome === "string") return outcome;
      await sleep(this.parts.clock, outcome.retryAfter);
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

  private async answerOrFallBack(
    route: RouteLike,
    json: string,
    token: EditToken,
  ): Promise<Delivery> {
    const outcome = await sendOrUseUnicode(this.parts.art, json, (it) =>
      this.answerWithRetries(route, it, token),
    );
    if (typeof outcome === "string") return outcome;
    const fallback = fallbackFor(outcome, false);
    const delivery = this.report(outcome, false);
    if (fallback) {
      const type = InteractionResponseType.ChannelMessageWithSource;
      const line = JSON.stringify({
        type,
        data: plainBody(this.parts.languages.of(token.locale)(fallback)),
      });
      const second = await this.answerWithRetries(route, line, token);
      if (isRefusal(second)) this.report(second, false);
    }
    return delivery;
  }

  private async answerWithRetries(
    route: RouteLike,
    json: string,
    { receivedAt }: EditToken,
  ): Promise<Delivery | Refusal> {
    let [failures, waits] = [0, 0];
    for (;;) {
      const outcome = await this.tryCallback(route, json);
      const took = this.parts.clock.now() - receivedAt;
      // A request that failed may have arrived all the same.
      if (outcome === "accepted" || (failures > 0 && isAcknowledged(outcome))) {
        this.events.emit("answered", took);
        return "accepted";
      }
      // No click outlives a ban.
      if (outcome instanceof Banned) return "failed";
      if (isRefusal(outcome)) {
        const isPassing = outcome.status === 0 || outcome.status >= 500;
        if (!isPassing || ++failures > ANSWER_RETRIES || took >= ANSWER_DEADLINE) return outcome;
      } else {
        if (++waits > ANSWER_RETRIES || took + outcome.retryAfter > ANSWER_DEADLINE)
          return "failed";
        await delay(outcome.retryAfter);
      }
    }
  }

  private async tryCallback(route: string, json: string): Promise<Attempt> {
    const answer = await this.postCallback(route, json);
    if (answer instanceof Banned) return answer;
    const { status, body } = answer;
    if (status >= 200 && status < 300) return "accepted";
    if (status === 429 && body?.retry_after) return { retryAfter: body.retry_after * SECOND };
    return refusalOfBody(ROUTE_NAMES.callback, status, body);
  }

  private async editByToken(token: EditToken, request: Edit): Promise<Delivery | Throttled> {
    const route = Routes.webhookMessage(token.applicationId, token.secret);
    const outcome = await sendOrUseUnicode(this.parts.art, request, (it) =>
      attempt(ROUTE_NAMES.tokenEdit, this.rest.patch(route, { ...it, auth: false })),
    );
    if (!isRefusal(outcome)) return outcome;
    const hasFiles = request.files !== undefined;
    const fallback = fallbackFor(outcome, hasFiles);
    const delivery = this.report(outcome, hasFiles);
    if (fallback && !this.told.has(token))
      await this.tell(token, this.parts.languages.of(token.locale)(fallback));
    return delivery;
  }

  /** The line replaces a "thinking" one. Any other message keeps what it shows, and its buttons. */
  private async tell(token: EditToken, line: string): Promise<void> {
    this.told.add(token);
    const { applicationId, secret } = token;
    const request = { body: plainBody(line), auth: false };
    const outcome = await (this.deferred.has(token)
      ? attempt(
          ROUTE_NAMES.tokenEdit,
          this.rest.patch(Routes.webhookMessage(applicationId, secret), request),
        )
      : attempt(
          ROUTE_NAMES.followUp,
          this.rest.post(Routes.webhook(applicationId, secret), request),
        ));
    if (isRefusal(outcome)) this.report(outcome, false);
  }

  private async editInChannel(
    address: MessageAddress,
    request: Edit,
  ): Promise<Delivery | Throttled> {
    const { channels, rest } = this.parts.client;
    const channel = channels.cache.get(address.channelId);
    const visible = channel !== undefined && !channel.isDMBased() && channel.viewable;
    if (address.private || address.messageId === undefined || !visible) return "failed";
    // Discord would refuse, and refusals count towards a ban.
    if (channel.isThread() && (channel.archived || channel.locked)) return "failed";
    const route = Routes.channelMessage(address.channelId, address.messageId);
    this.channelEdits++;
    const outcome = await sendOrUseUnicode(this.parts.art, request, (it) =>
      attempt(ROUTE_NAMES.channelEdit, rest.patch(route, it)),
    );
    this.channelEdits--;
    return isRefusal(outcome) ? this.report(outcome, request.files !== undefined) : outcome;
  }

  private report(refusal: Refusal, hasFiles: boolean): Delivery {
    if (isGone(refusal, hasFiles)) return "gone";
    const line = isAcknowledged(refusal) ? ANSWERED_ELSEWHERE : "Discord did not take a request";
    this.parts.log.warn(refusal, line);
    return "failed";
  }
}

type Edit = { body: object; files?: Upload[] };

async function attempt(routeName: string, request: Promise<unknown>): Promise<Attempt> {
  try {
    await request;
    return "accepted";
  } catch (error) {
    if (error instanceof Banned) return error;
    if (error instanceof RateLimitError) return { retryAfter: error.retryAfter };
    return refusalOfError(routeName, error);
  }
}

function isRefusal(outcome: Attempt | Delivery): outcome is Refusal {
  return typeof outcome === "object" && "route" in outcome;
}

function isAcknowledged(outcome: Attempt): boolean {
  return (
    isRefusal(outcome) && outcome.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged
  );
}
