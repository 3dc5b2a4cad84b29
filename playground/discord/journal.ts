import type { EventEmitter } from "node:events";
import type { Clock } from "../../src/lib/clock.ts";
import type { RestFault } from "./faults.ts";
import type { DiscordEvents, History } from "./hub.ts";
import { Recent } from "./recent.ts";

export type RouteName =
  | "/gateway/bot"
  | "/users/@me"
  | "/applications/@me"
  | "/applications/:application/commands"
  | "/interactions/:interaction/:token/callback"
  | "/webhooks/:application/:token"
  | "/webhooks/:application/:token/messages/@original"
  | "/webhooks/:application/:token/messages/:message"
  | "/channels/:channel"
  | "/channels/:channel/messages"
  | "/channels/:channel/messages/:message";

export interface ApiRequest {
  method: string;
  route: RouteName | "unknown";
  body: unknown;
  /** The interaction whose token the request used. */
  interactionId: string | undefined;
  /** When it reached Discord, by the clock. */
  at: number;
}

export interface LoggedRequest extends ApiRequest {
  /** 0 if a fault left the request without an answer. */
  status: number;
  /** Discord's error code. */
  code: number | undefined;
  fault: RestFault["kind"] | undefined;
}

export type ViolationKind =
  | "bad-request"
  | "unauthorized"
  | "forbidden"
  | "rate-limited"
  | "unknown-route"
  | "unknown-webhook"
  | "second-acknowledgement"
  | "late-acknowledgement"
  | "unanswered"
  | "render-limit"
  | "gateway";

export interface Violation {
  kind: ViolationKind;
  detail: string;
  at: number;
  code?: number | undefined;
  interactionId?: string | undefined;
  /** An injected fault touched the same interaction, so the bot may have had no choice. */
  provoked?: boolean | undefined;
}

/** What the bot asked of Discord, and what of it Discord would call invalid. */
export class Journal {
  readonly requests: Recent<LoggedRequest>;
  readonly violations: Recent<Violation>;
  /** Counts on when the log is switched off. */
  requestCount = 0;
  readonly #clock: Clock;
  readonly #events: EventEmitter<DiscordEvents>;

  constructor(clock: Clock, events: EventEmitter<DiscordEvents>, history: History) {
    this.#clock = clock;
    this.#events = events;
    this.requests = new Recent(history.requests);
    this.violations = new Recent(history.violations);
  }

  logRequest(request: LoggedRequest): void {
    this.requestCount++;
    this.requests.add(request);
    this.#events.emit("request", request);
  }

  report(fault: Omit<Violation, "at">): void {
    const violation = { ...fault, at: this.#clock.now() };
    this.violations.add(violation);
    this.#events.emit("violation", violation);
  }
}
