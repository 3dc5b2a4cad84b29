import type { ApiError } from "./errors.ts";
import type { ApiRequest } from "./request.ts";

/** Whether the fault happens before the request takes effect (the default) or after it. */
type Timing = { when?: "before" | "after" };

export type RestFault =
  | ({ kind: "server-error"; status?: number } & Timing)
  /** A 429 that the rate-limit headers of earlier answers did not predict. */
  | { kind: "rate-limit"; retryAfterMs: number }
  /** A 429 from the proxy in front of Discord, as in an IP ban. It may name no wait. */
  | { kind: "ban"; retryAfterMs?: number }
  /** A refusal that the request did not earn. Make it with `refusal` or `invalidField`. */
  | { kind: "refusal"; error: ApiError }
  /**
   * Delays by real milliseconds. To wait on the test's clock, use "hold" with `sleep(clock, ms)`.
   */
  | ({ kind: "delay"; ms: number } & Timing)
  | ({ kind: "hold"; until: Promise<unknown> } & Timing)
  /** The request is never answered. */
  | ({ kind: "hang" } & Timing)
  | ({ kind: "reset" } & Timing);

export interface GatewayEvent {
  name: string;
  data: unknown;
}

/** The delay of each copy of an event, in real milliseconds: [] loses it, and [0, 0] repeats it. */
export type Deliveries = readonly number[];

export class Faults {
  /** Called for every request. It returns the fault to inject, if any. */
  rest: ((request: ApiRequest) => RestFault | undefined) | undefined;
  /** Called for every gateway event, except those that open a session. */
  event: ((event: GatewayEvent) => Deliveries | undefined) | undefined;
  readonly #planned: { fault: RestFault; matches: (request: ApiRequest) => boolean }[] = [];

  /** Injects the fault into the next request that matches, and only that one. */
  once(fault: RestFault, matches: (request: ApiRequest) => boolean = () => true): void {
    this.#planned.push({ fault, matches });
  }

  faultFor(request: ApiRequest): RestFault | undefined {
    const index = this.#planned.findIndex(({ matches }) => matches(request));
    return index < 0 ? this.rest?.(request) : this.#planned.splice(index, 1)[0]?.fault;
  }
}
