/** What the soak asks of the bot's process. Each order is answered with `Vitals`. */
export type Order =
  | { do: "weigh" }
  /** Moves the bot's clock on, and waits until it has done all that fell due. */
  | { do: "skip"; ms: number };

export interface Vitals {
  /** Bytes of data on the heap. Compiled code is left out. */
  heap: number;
  timers: number;
  activeSessions: number;
  sessionIds: string[];
}
