/** The one-way delay between the bot and Discord, in real milliseconds. */
export interface Latency {
  rest: number;
  gateway: number;
}

/** Delays traffic in one direction. The order is kept, even when the delay is lowered. */
class DelayQueue {
  readonly #delay: () => number;
  #queue: { due: number; arrive: () => void }[] = [];
  #timer: NodeJS.Timeout | undefined;
  #isHeld = false;

  constructor(delay: () => number) {
    this.#delay = delay;
  }

  enqueue(arrive: () => void): void {
    const delay = this.#delay();
    if (delay === 0 && !this.#isHeld && this.#queue.length === 0) {
      arrive();
      return;
    }
    this.#queue.push({ due: performance.now() + delay, arrive });
    this.#timer ??= setTimeout(() => this.#drain(), delay);
  }

  wait(): Promise<void> {
    return new Promise((resolve) => this.enqueue(resolve));
  }

  /** While it is held, nothing arrives and nothing is lost. */
  hold(isHeld: boolean): void {
    this.#isHeld = isHeld;
    clearTimeout(this.#timer);
    this.#drain();
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isHeld = false;
    this.#queue = [];
  }

  #drain(): void {
    if (this.#isHeld) return;
    while (this.#queue[0] && this.#queue[0].due <= performance.now()) this.#queue.shift()?.arrive();
    const next = this.#queue[0];
    this.#timer = next && setTimeout(() => this.#drain(), next.due - performance.now());
  }
}

export class Network {
  #latency: Latency = { rest: 0, gateway: 0 };
  readonly #timers = new Set<NodeJS.Timeout>();
  readonly restIn = new DelayQueue(() => this.#latency.rest);
  readonly restOut = new DelayQueue(() => this.#latency.rest);
  readonly gatewayIn = new DelayQueue(() => this.#latency.gateway);
  readonly gatewayOut = new DelayQueue(() => this.#latency.gateway);

  get latency(): Readonly<Latency> {
    return this.#latency;
  }

  setLatency(latency: number | Partial<Latency>): void {
    this.#latency =
      typeof latency === "number"
        ? { rest: latency, gateway: latency }
        : { ...this.#latency, ...latency };
  }

  /** Runs `arrive` after a delay outside the queues, so later traffic can overtake it. */
  delay(ms: number, arrive: () => void): void {
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      arrive();
    }, ms);
    this.#timers.add(timer);
  }

  close(): void {
    for (const lane of [this.restIn, this.restOut, this.gatewayIn, this.gatewayOut]) lane.clear();
    for (const timer of this.#timers) clearTimeout(timer);
  }
}
