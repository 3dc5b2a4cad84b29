import type { Clock } from "../../../src/lib/clock.ts";
import type { RestFault } from "./faults.ts";
import type { History } from "./history.ts";
import { Recent } from "./recent.ts";
import type { ApiRequest } from "./request.ts";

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

interface LogListener {
  onRequest(request: LoggedRequest): void;
  onViolation(violation: Violation): void;
}

/**
 * Records the bot's requests, and its violations: the things that it did against Discord's rules.
 */
export class ActivityLog {
  readonly requests: Recent<LoggedRequest>;
  readonly violations: Recent<Violation>;
  /** Keeps counting even when the request log is turned off. */
  requestCount = 0;
  readonly #clock: Clock;
  readonly #listener: LogListener;

  constructor(clock: Clock, history: History, listener: LogListener) {
    this.#clock = clock;
    this.#listener = listener;
    this.requests = new Recent(history.requests);
    this.violations = new Recent(history.violations);
  }

  logRequest(request: LoggedRequest): void {
    this.requestCount++;
    this.requests.add(request);
    this.#listener.onRequest(request);
  }

  report(fault: Omit<Violation, "at">): void {
    const violation = { ...fault, at: this.#clock.now() };
    this.violations.add(violation);
    this.#listener.onViolation(violation);
  }
}
