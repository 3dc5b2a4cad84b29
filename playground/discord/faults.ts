import type { ApiRequest } from "./journal.ts";

/** Whether a fault strikes before the request takes effect (the default) or after. */
type Timing = { when?: "before" | "after" };

export type RestFault =
  | ({ kind: "server-error"; status?: number } & Timing)
  /** A 429 that no header foretold. */
  | { kind: "rate-limit"; retryAfterMs: number }
  /** Real milliseconds. To wait on the clock, hold until `sleep(clock, ms)`. */
  | ({ kind: "delay"; ms: number } & Timing)
  | ({ kind: "hold"; until: Promise<unknown> } & Timing)
  /** No answer, ever. */
  | ({ kind: "hang" } & Timing)
  | ({ kind: "reset" } & Timing);

export interface GatewayEvent {
  name: string;
  data: unknown;
}

/** One real delay in milliseconds for each copy: [] loses the event, [0, 0] repeats it. */
export type Deliveries = readonly number[];

export class Faults {
  /** Asked about every request. */
  rest: ((request: ApiRequest) => RestFault | undefined) | undefined;
  /** Asked about every event but those that open a session. */
  event: ((event: GatewayEvent) => Deliveries | undefined) | undefined;
  readonly #planned: { fault: RestFault; matches: (request: ApiRequest) => boolean }[] = [];

  /** Strikes the next request that matches, and only that one. */
  once(fault: RestFault, matches: (request: ApiRequest) => boolean = () => true): void {
    this.#planned.push({ fault, matches });
  }

  faultFor(request: ApiRequest): RestFault | undefined {
    const index = this.#planned.findIndex(({ matches }) => matches(request));
    return index < 0 ? this.rest?.(request) : this.#planned.splice(index, 1)[0]?.fault;
  }
}
