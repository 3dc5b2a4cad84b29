import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { SECOND } from "../../../src/lib/clock.ts";
import { ApiError, type ErrorBody, refusal } from "../base/errors.ts";
import type { RestFault } from "../base/faults.ts";
import type { ApiRequest } from "../base/request.ts";
import type { DiscordState } from "../state.ts";
import { RateLimits, tooManyRequests } from "./rate-limits.ts";
import { type Received, readBody } from "./read-body.ts";
import type { Call, Route } from "./route.ts";
import { findRoute } from "./router.ts";
import { findViolation } from "./violations.ts";

export const API_PATH = "/api";
const DEFAULT_SERVER_ERROR = 500;

interface Answer {
  /** 0 means that the connection is closed without an answer. */
  status: number;
  body?: object | undefined;
  code?: number | undefined;
  headers?: Record<string, string>;
}

interface Arrival {
  request: ApiRequest;
  route: Route | undefined;
  call: Call;
  authorization: string | undefined;
  unreadable: ApiError | undefined;
}

function toAnswer({ status, body, headers }: ApiError, also?: Record<string, string>): Answer {
  return { status, body, code: body.code, headers: { ...also, ...headers } };
}

function serverError(status: number, detail = STATUS_CODES[status]): Answer {
  return { status, body: { message: `${status}: ${detail}`, code: 0 } satisfies ErrorBody };
}

/** The proxy's answer has no JSON, and none of Discord's rate-limit headers. */
function banned(retryAfterMs: number | undefined): Answer {
  if (retryAfterMs === undefined) return { status: 429 };
  return { status: 429, headers: { "retry-after": String(Math.ceil(retryAfterMs / SECOND)) } };
}

/** Serves the REST API. It applies latency and injected faults, and calls the request's route. */
export class RestApi {
  readonly #state: DiscordState;
  readonly #limits: RateLimits;

  constructor(state: DiscordState) {
    this.#state = state;
    this.#limits = new RateLimits(state.clock, state.profile);
  }

  serve(incoming: IncomingMessage, response: ServerResponse): void {
    readBody(incoming).then(
      (received) =>
        this.#exchange(incoming, received, response).catch((error: unknown) =>
          this.#write(response, serverError(DEFAULT_SERVER_ERROR, String(error))),
        ),
      () => response.destroy(),
    );
  }

  async #exchange(incoming: IncomingMessage, received: Received, response: ServerResponse) {
    const { network, faults, log } = this.#state;
    await network.restIn.wait();
    const arrival = this.#arrive(incoming, received);
    const fault = faults.faultFor(arrival.request);
    const answer = fault ? await this.#performWith(fault, arrival) : this.#perform(arrival);
    const { status, code } = answer;
    log.logRequest({ ...arrival.request, status, code, fault: fault?.kind });
    if (fault?.kind === "hang") return;
    network.restOut.enqueue(() => this.#write(response, answer));
  }

  #arrive(incoming: IncomingMessage, { body, uploads, unreadable }: Received): Arrival {
    const state = this.#state;
    const [path = "", search] = (incoming.url ?? "").slice(API_PATH.length).split("?");
    const { route, params = {} } = findRoute(path) ?? {};
    const interaction = params.token ? state.interactions.find(params.token) : undefined;
    const query = new URLSearchParams(search);
    return {
      route,
      unreadable,
      authorization: incoming.headers.authorization,
      call: { state, limits: this.#limits, params, query, body, uploads, interaction, headers: {} },
      request: {
        method: incoming.method ?? "",
        route: route?.name ?? "unknown",
        body,
        interactionId: interaction?.id,
        at: state.clock.now(),
      },
    };
  }

  async #performWith(fault: RestFault, arrival: Arrival): Promise<Answer> {
    if (arrival.call.interaction) arrival.call.interaction.disturbed = true;
    if (fault.kind === "rate-limit") return toAnswer(tooManyRequests(fault.retryAfterMs, "shared"));
    if (fault.kind === "ban") return banned(fault.retryAfterMs);
    if (fault.kind === "refusal") return toAnswer(fault.error);
    const done = fault.when === "after" ? this.#perform(arrival) : undefined;
    switch (fault.kind) {
      case "server-error":
        return serverError(fault.status ?? DEFAULT_SERVER_ERROR);
      case "hang":
      case "reset":
        return { status: 0 };
      case "delay":
        await new Promise<void>((resolve) => this.#state.network.delay(fault.ms, resolve));
        break;
      case "hold":
        await fault.until;
    }
    return done ?? this.#perform(arrival);
  }

  #perform(arrival: Arrival): Answer {
    const { call, request } = arrival;
    try {
      const body = this.#handle(arrival);
      return { status: body ? (call.status ?? 200) : 204, body, headers: call.headers };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#limits.countRefusal(error);
      const kind = findViolation(error);
      if (kind) {
        this.#state.log.report({
          kind,
          detail: `${request.method} ${request.route}: ${error.message}`,
          code: error.body.code,
          interactionId: request.interactionId,
          provoked: call.interaction?.disturbed,
        });
      }
      return toAnswer(error, call.headers);
    }
  }

  #handle({ route, call, request, authorization, unreadable }: Arrival): object | undefined {
    this.#limits.checkBan();
    if (!route) throw refusal("notFound");
    const handler = route.methods[request.method];
    if (!handler) throw refusal("methodNotAllowed");
    if (route.auth === "bot") {
      if (authorization !== `Bot ${this.#state.token}`) throw refusal("unauthorized");
      this.#limits.spend("global", this.#state.bot, call.headers);
    }
    if (unreadable) throw unreadable;
    return handler(call);
  }

  #write(response: ServerResponse, { status, body, headers }: Answer): void {
    // Node would write the host's time, which is not Discord's.
    response.setHeader("date", new Date(this.#state.clock.now()).toUTCString());
    // This stops Node's Keep-Alive header. Discord sends none, so clients use their own time limit.
    response.setHeader("connection", "keep-alive");
    if (status === 0) response.destroy();
    else if (!body) response.writeHead(status, headers).end();
    else {
      const json = JSON.stringify(body);
      const content = {
        "content-type": "application/json",
        "content-length": Buffer.byteLength(json),
      };
      response.writeHead(status, { ...headers, ...content }).end(json);
    }
  }
}
