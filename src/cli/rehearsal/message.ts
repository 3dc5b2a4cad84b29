import { randomUUID } from "node:crypto";
import { EventEmitter, on } from "node:events";
import {
  type APIMessage,
  InteractionResponseType,
  type REST,
  RESTEvents,
  type RouteLike,
  Routes,
} from "discord.js";
import { messageBody } from "../../discord/bodies.ts";
import type { Gateway } from "../../discord/gateway.ts";
import { type Http, WAIT_BRIEFLY } from "../../discord/http.ts";
import type { Payload } from "../../discord/request.ts";
import { type RestResult, tryRequest } from "../../discord/result.ts";
import { type Block, button, row, text } from "../../ui/blocks.ts";
import type { Content } from "../../ui/reply.ts";

const HEADERS = ["limit", "remaining", "reset-after", "bucket", "scope"];
const ACKNOWLEDGE = JSON.stringify({ type: InteractionResponseType.DeferredMessageUpdate });

export interface Press {
  payload: Payload;
  label: string;
  /** How Discord took the answer to it, and how long that took. */
  answer: RestResult;
  answerMs: number;
}

/** The message in which the rehearsal takes place. No request of it is tried twice. */
export class RehearsalMessage {
  /** The rate-limit headers of the latest answer to a request by token. */
  limitHeaders = "none";
  /** How many edits and follow-ups Discord has taken by token. */
  sentByToken = 0;
  private readonly byToken: REST;
  private readonly byChannel: REST;
  private readonly clicks = new EventEmitter<{ click: [Payload] }>();
  private readonly toDelete: { route: RouteLike; auth: boolean }[] = [];
  private id?: string;
  private latest?: Payload;
  /** The labels of the buttons that are being waited for, by their ids. */
  private asked = new Map<string, string>();

  constructor(
    private readonly http: Http,
    gateway: Gateway,
    private readonly channelId: string,
  ) {
    this.byChannel = http.createRest({ ...WAIT_BRIEFLY, retries: 0 });
    const byToken = { retries: 0, globalRequestsPerSecond: Number.POSITIVE_INFINITY };
    this.byToken = http.createRest(byToken).on(RESTEvents.Response, (_, { headers }) => {
      this.limitHeaders = describeLimitHeaders(headers);
    });
    gateway.onInteraction((payload) => {
      // A press can arrive before the answer that gives the message's id.
      if ("custom_id" in payload.data && this.asked.has(payload.data.custom_id)) {
        this.clicks.emit("click", payload);
      } else if (this.id && payload.message?.id === this.id) {
        // The boards' own buttons do nothing here, but Discord wants an answer to each press.
        void http.postCallback(Routes.interactionCallback(payload.id, payload.token), ACKNOWLEDGE);
      }
    });
  }

  /** Shows a question, and waits for one of its buttons. It returns nothing if the signal comes first. */
  async ask(
    question: string,
    labels: string[],
    signal: AbortSignal,
  ): Promise<Press | Exclude<RestResult, { type: "accepted" }> | undefined> {
    this.asked = new Map(labels.map((label) => [randomUUID(), label]));
    const buttons = [...this.asked].map(([id, label]) => button(id, { label, colour: "blue" }));
    const blocks = [text(question), row(...buttons)];
    const clicks = on(this.clicks, "click", { signal });
    try {
      const shown = await (this.id ? this.edit({ blocks }) : this.post(blocks));
      if (shown.type !== "accepted") return shown;
      const click = await clicks.next().catch(() => undefined);
      return click && (await this.answer(click.value[0]));
    } finally {
      this.asked.clear();
      await clicks.return?.();
    }
  }

  /** By the token of the latest press, as a game edits its board. */
  edit(content: Content): Promise<RestResult> {
    return this.send("PATCH", Routes.webhookMessage(...this.webhook), content);
  }

  async followUp(content: Content): Promise<RestResult> {
    const result = await this.send("POST", Routes.webhook(...this.webhook), content);
    if (result.type === "accepted") {
      const route = Routes.webhookMessage(...this.webhook, result.body.id);
      this.toDelete.push({ route, auth: false });
    }
    return result;
  }

  /** Deletes all that was posted, and returns Discord's answers. */
  async delete(): Promise<RestResult[]> {
    const results: RestResult[] = [];
    for (const { route, auth } of this.toDelete.splice(0))
      results.push(await tryRequest(this.byChannel, "DELETE", route, { auth }));
    return results;
  }

  private get webhook(): [applicationId: string, token: string] {
    if (!this.latest) throw new Error("No button has been pressed");
    return [this.latest.application_id, this.latest.token];
  }

  private async post(blocks: Block[]): Promise<RestResult> {
    const route = Routes.channelMessages(this.channelId);
    const body = messageBody(blocks);
    const result = await tryRequest<APIMessage>(this.byChannel, "POST", route, { body });
    if (result.type === "accepted") {
      this.id = result.body.id;
      this.toDelete.push({ route: Routes.channelMessage(this.channelId, this.id), auth: true });
    }
    return result;
  }

  private async answer(payload: Payload): Promise<Press> {
    const label = this.asked.get("custom_id" in payload.data ? payload.data.custom_id : "") ?? "";
    this.asked.clear();
    const data = messageBody([text("Thank you. The rehearsal goes on.")]);
    const json = JSON.stringify({ type: InteractionResponseType.UpdateMessage, data });
    const sentAt = performance.now();
    const route = Routes.interactionCallback(payload.id, payload.token);
    const answer = await this.http.postCallback(route, json);
    if (answer.type === "accepted") this.latest = payload;
    return { payload, label, answer, answerMs: performance.now() - sentAt };
  }

  private async send(
    method: "PATCH" | "POST",
    route: RouteLike,
    { blocks, files }: Content,
  ): Promise<RestResult<APIMessage>> {
    // An edit that lists no attachments would keep the picture of an earlier one.
    const data = { body: messageBody(blocks, { files: files ?? [] }), files, auth: false };
    const result = await tryRequest<APIMessage>(this.byToken, method, route, data);
    if (result.type === "accepted") this.sentByToken++;
    return result;
  }
}

export function describeLimitHeaders(headers: { get(name: string): string | null }): string {
  const seen = HEADERS.flatMap((name) => {
    const value = headers.get(`x-ratelimit-${name}`);
    return value === null ? [] : [`${name}=${value}`];
  });
  return seen.join(" ") || "none";
}
