import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type APIInteractionResponse,
  type APIMessage,
  type Client,
  InteractionResponseType,
  MessageFlags,
  type REST,
  RESTJSONErrorCodes,
  type RouteLike,
  Routes,
} from "discord.js";
import { LRUCache } from "lru-cache";
import type { Delivery, EditToken, MessageSender, Throttled } from "../engine/ports.ts";
import type { MessageAddress } from "../engine/session.ts";
import { type Clock, HOUR, MINUTE, SECOND, sleep } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import type { Block } from "../ui/blocks.ts";
import type { Languages } from "../ui/languages.ts";
import type { Content, Upload } from "../ui/reply.ts";
import { messageBody, plainBody, splitUploads } from "./bodies.ts";
import { type KnownEmojis, sendOrUseUnicode } from "./emoji-fallback.ts";
import type { Http } from "./http.ts";
import type { Request } from "./request.ts";
import {
  type Failure,
  findNotice,
  hasCode,
  isFailure,
  isGone,
  type RestResult,
  refusesUploadEdit,
  tryRequest,
} from "./result.ts";

const ANSWER_DEADLINE = 3 * SECOND;
/** Failed requests and rate limits are counted apart, and each kind gets this many retries. */
const ANSWER_RETRIES = 3;
// Tokens last 15 minutes. Using a dead one is a 401, and those count towards a ban.
const TOKEN_LIFE = 14.5 * MINUTE;
const REQUEST_TIMEOUT = 5 * SECOND;
/** A token's own bucket refills within this time. A longer wait is a limit on the whole channel. */
const TOKEN_BUCKET_WAIT = 3 * SECOND;
/** Enough for Discord's largest file at 300 kbit/s, or for many pictures that share such a link. */
const UPLOAD_TIMEOUT = 5 * MINUTE;
/** Once an upload could not be edited in, the bot does not try that again for this long. */
const AVOID_UPLOAD_EDITS = HOUR;

/** Several seconds of the most messages that a process can change. */
const REMEMBERED_CHANGES = 4096;

const ANSWERED_ELSEWHERE =
  "An interaction was already answered. If this repeats, another copy of the bot is running with " +
  "the same DISCORD_TOKEN: stop one, or give them one database and different SHARD_IDS";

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
  private readonly rest: REST;
  private readonly uploadRest: REST;
  private uploadEditsRefusedAt = Number.NEGATIVE_INFINITY;
  private channelEdits = 0;
  /** The tokens whose answer is a "thinking" line. */
  private readonly deferred = new WeakSet<EditToken>();
  /** The message that holds an answer's files, if they are apart from it. A newer one replaces it. */
  private readonly uploadMessages = new WeakMap<EditToken, string>();
  /** When the long rate limit that an edit by this token met is over. */
  private readonly limitedUntil = new WeakMap<EditToken, number>();
  /** The tokens whose player has been told of a refused edit. */
  private readonly told = new WeakSet<EditToken>();
  /** When each message was last changed, by its id. */
  private readonly changedAt = new LRUCache<string, number>({ max: REMEMBERED_CHANGES });

  constructor(private readonly parts: SenderParts) {
    // Interaction routes are exempt from the global limit, which the client's own REST would apply.
    const globalRequestsPerSecond = Number.POSITIVE_INFINITY;
    this.rest = parts.http.createRest({ globalRequestsPerSecond, timeout: REQUEST_TIMEOUT });
    const forUploads = { globalRequestsPerSecond, timeout: UPLOAD_TIMEOUT, retries: 1 };
    this.uploadRest = parts.http.createRest(forUploads);
  }

  /** The requests that hold a connection. An edit through a channel mostly waits for a rate limit. */
  get load(): number {
    return this.inFlight.size - this.channelEdits;
  }

  /**
   * When a clicked message took on what it shows. Discord may not count a change to components as
   * an edit, and our messages hold nothing else. Then the bot's own record has to do.
   */
  findShownTime({ id, timestamp, edited_timestamp }: APIMessage): number {
    if (edited_timestamp) return Date.parse(edited_timestamp);
    return this.changedAt.get(id) ?? Date.parse(timestamp);
  }

  /** If Discord refuses the content, the player gets a plain line, and the result is "failed". */
  answer({ id, token, message }: Request, body: APIInteractionResponse): Promise<Delivery> {
    const route = Routes.interactionCallback(id, token.secret);
    if (body.type === InteractionResponseType.DeferredChannelMessageWithSource)
      this.deferred.add(token);
    const updatedId = body.type === InteractionResponseType.UpdateMessage ? message?.id : undefined;
    // A click on the new screen may arrive before the news that Discord has accepted it.
    this.noteChange(updatedId);
    // As text at once: the objects of a board would otherwise be kept until Discord answers.
    return this.track(this.answerOrFallBack(route, JSON.stringify(body), token, updatedId));
  }

  isUsable(token: EditToken | undefined): token is EditToken {
    return token !== undefined && this.parts.clock.now() - token.receivedAt < TOKEN_LIFE;
  }

  /**
   * Edits by token while that lasts. A public message is edited through its channel after that, and
   * also while its token is held up by a long rate limit.
   */
  tryEdit(
    address: MessageAddress,
    token: EditToken | undefined,
    blocks: Block[],
    files?: Upload[],
  ): Promise<Delivery | Throttled> {
    const content = { blocks, files };
    const isByToken = this.isUsable(token) && !this.prefersChannel(address, token);
    return this.track(
      isByToken ? this.editByToken(address, token, content) : this.editInChannel(address, content),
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

  /** The id of the message that answered an interaction, if Discord gives it. */
  async fetchAnswerId({ applicationId, secret }: EditToken): Promise<string | undefined> {
    const route = Routes.webhookMessage(applicationId, secret);
    const result = await tryRequest<APIMessage>(this.rest, "GET", route, { auth: false });
    return result.type === "accepted" ? result.body.id : undefined;
  }

  /** Settles when the requests now on their way have been answered. */
  async close(): Promise<void> {
    await Promise.all(this.inFlight);
  }

  private noteChange(messageId: string | undefined): void {
    if (messageId !== undefined) this.changedAt.set(messageId, this.parts.clock.now());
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
    updatedId: string | undefined,
  ): Promise<Delivery> {
    const result = await sendOrUseUnicode(this.parts.art, json, (it) =>
      this.answerWithRetries(route, it, token),
    );
    if (result.type === "accepted") this.noteChange(updatedId);
    if (!isFailure(result)) return result.type === "accepted" ? "accepted" : "failed";
    const notice = findNotice(result, false);
    const delivery = this.report(result, false);
    if (notice) {
      const type = InteractionResponseType.ChannelMessageWithSource;
      const data = plainBody(this.parts.languages.of(token.locale)(notice));
      const second = await this.answerWithRetries(route, JSON.stringify({ type, data }), token);
      if (isFailure(second)) this.report(second, false);
    }
    return delivery;
  }

  private async answerWithRetries(
    route: RouteLike,
    json: string,
    { receivedAt }: EditToken,
  ): Promise<RestResult> {
    const { http, clock } = this.parts;
    let [failures, waits] = [0, 0];
    for (;;) {
      const result = await http.postCallback(route, json);
      const took = clock.now() - receivedAt;
      // A request that failed may have arrived all the same.
      if (result.type === "accepted" || (failures > 0 && isAcknowledged(result))) {
        this.events.emit("answered", took);
        return { type: "accepted", body: undefined };
      }
      if (result.type === "throttled") {
        const isTooLong = http.ban.isPausing || took + result.retryAfter > ANSWER_DEADLINE;
        if (isTooLong || ++waits > ANSWER_RETRIES) return result;
        await delay(result.retryAfter);
      } else {
        const isTransient = result.status === 0 || result.status >= 500;
        if (!isTransient || ++failures > ANSWER_RETRIES || took >= ANSWER_DEADLINE) return result;
      }
    }
  }

  private async editByToken(
    address: MessageAddress,
    token: EditToken,
    content: Content,
  ): Promise<Delivery | Throttled> {
    const hasFiles = content.files !== undefined;
    const result = await (hasFiles ? this.upload(token, content) : this.editAnswer(token, content));
    if (result.type === "throttled" && result.retryAfter > TOKEN_BUCKET_WAIT && !hasFiles) {
      this.limitedUntil.set(token, this.parts.clock.now() + result.retryAfter);
      if (this.prefersChannel(address, token)) return { retryAfter: 0 };
    }
    const delivery = this.toDelivery(result, hasFiles);
    const notice = isFailure(result) && findNotice(result, hasFiles);
    if (notice && !this.told.has(token))
      await this.tell(token, this.parts.languages.of(token.locale)(notice));
    return delivery;
  }

  /** Where Discord takes no upload in an edit, the words are edited in and the files follow them. */
  private async upload(token: EditToken, content: Content): Promise<RestResult> {
    const { clock } = this.parts;
    if (clock.now() - this.uploadEditsRefusedAt > AVOID_UPLOAD_EDITS) {
      const result = await this.editAnswer(token, content);
      if (!refusesUploadEdit(result)) return result;
      this.uploadEditsRefusedAt = clock.now();
    }
    const { words, uploads } = splitUploads(content.blocks);
    const edited = await this.editAnswer(token, { blocks: words });
    if (edited.type !== "accepted") return edited;
    this.deferred.delete(token);
    const flags = (edited.body.flags ?? 0) & MessageFlags.Ephemeral;
    const { applicationId, secret } = token;
    const earlier = this.uploadMessages.get(token);
    if (earlier) {
      const route = Routes.webhookMessage(applicationId, secret, earlier);
      await tryRequest(this.rest, "DELETE", route, { auth: false });
    }
    const route = Routes.webhook(applicationId, secret);
    const posted = await this.send("POST", route, { ...content, blocks: uploads }, flags);
    if (posted.type === "accepted") this.uploadMessages.set(token, posted.body.id);
    return posted;
  }

  private editAnswer(token: EditToken, content: Content): Promise<RestResult<APIMessage>> {
    return this.send("PATCH", Routes.webhookMessage(token.applicationId, token.secret), content);
  }

  private async send(
    method: "POST" | "PATCH",
    route: RouteLike,
    { blocks, files }: Content,
    flags = 0,
  ): Promise<RestResult<APIMessage>> {
    const auth = !route.startsWith("/webhooks/");
    const rest = files ? this.uploadRest : auth ? this.parts.client.rest : this.rest;
    const body = { ...messageBody(blocks, { files }), flags: MessageFlags.IsComponentsV2 | flags };
    const result = await sendOrUseUnicode(this.parts.art, { body, files, auth }, (data) =>
      tryRequest<APIMessage>(rest, method, route, data),
    );
    if (result.type === "accepted") this.noteChange(result.body.id);
    return result;
  }

  /** The line replaces a "thinking" one. Any other message keeps what it shows, and its buttons. */
  private async tell(token: EditToken, line: string): Promise<void> {
    this.told.add(token);
    const { applicationId, secret } = token;
    const data = { body: plainBody(line), auth: false };
    const result = await (this.deferred.has(token)
      ? tryRequest(this.rest, "PATCH", Routes.webhookMessage(applicationId, secret), data)
      : tryRequest(this.rest, "POST", Routes.webhook(applicationId, secret), data));
    if (isFailure(result)) this.report(result, false);
  }

  private prefersChannel(address: MessageAddress, token: EditToken): boolean {
    const { clock, http } = this.parts;
    const isLimited = clock.now() < (this.limitedUntil.get(token) ?? 0);
    return isLimited && !http.ban.isPausing && this.findChannelRoute(address) !== undefined;
  }

  /** There is none where Discord would refuse the edit, since refusals count towards a ban. */
  private findChannelRoute(address: MessageAddress): RouteLike | undefined {
    const channel = this.parts.client.channels.cache.get(address.channelId);
    const visible = channel !== undefined && !channel.isDMBased() && channel.viewable;
    if (address.private || address.messageId === undefined || !visible) return undefined;
    if (channel.isThread() && (channel.archived || channel.locked)) return undefined;
    return Routes.channelMessage(address.channelId, address.messageId);
  }

  private async editInChannel(
    address: MessageAddress,
    content: Content,
  ): Promise<Delivery | Throttled> {
    const route = this.findChannelRoute(address);
    if (!route) return "failed";
    this.channelEdits++;
    const result = await this.send("PATCH", route, content);
    this.channelEdits--;
    return this.toDelivery(result, content.files !== undefined);
  }

  private toDelivery(result: RestResult, hasFiles: boolean): Delivery | Throttled {
    if (isFailure(result)) return this.report(result, hasFiles);
    return result.type === "accepted" ? "accepted" : result;
  }

  private report(failure: Failure, hasFiles: boolean): Delivery {
    if (isGone(failure, hasFiles)) return "gone";
    const line = isAcknowledged(failure) ? ANSWERED_ELSEWHERE : "Discord did not take a request";
    const { type: _, ...details } = failure;
    this.parts.log.warn(details, line);
    return "failed";
  }
}

function isAcknowledged(result: RestResult): boolean {
  return hasCode(result, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged);
}

/** A message whose token is forgotten is edited through its channel, as when the token expires. */
const MAX_TOKENS = 2000;

/** Edits a public answer later on: by its token while that lasts, and then through the channel. */
export class PublicAnswers {
  private readonly tokens = new LRUCache<string, EditToken>({ max: MAX_TOKENS });

  constructor(private readonly sender: Sender) {}

  /** Call it once the answer is accepted. It returns the message's id, if Discord gives that. */
  async remember(token: EditToken): Promise<string | undefined> {
    const id = await this.sender.fetchAnswerId(token);
    if (id) this.tokens.set(id, token);
    return id;
  }

  /** It does not wait out a rate limit. */
  edit(address: MessageAddress, { blocks, files }: Content): Promise<Delivery | Throttled> {
    return this.sender.tryEdit(address, this.tokens.get(address.messageId ?? ""), blocks, files);
  }
}
