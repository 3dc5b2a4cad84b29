import type { Action } from "../actions.ts";
import { type Outcome, type Report, SOCKET_PATH, type View } from "../protocol.ts";

const RETRY_MS = 1000;
const STOPPED: Outcome = { failed: true, reason: "The playground has stopped." };

export interface ConnectionEvents {
  opened(): void;
  closed(): void;
  view(view: View): void;
  error(text: string): void;
  sound(pcm: ArrayBuffer): void;
}

export type Send = (action: Action) => Promise<Outcome>;

/** The page's WebSocket to the playground. It reconnects for as long as the page is open. */
export class Connection {
  readonly #events: ConnectionEvents;
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #socket: WebSocket | undefined;
  #lastId = 0;

  constructor(events: ConnectionEvents) {
    this.#events = events;
  }

  connect(): void {
    const socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#events.opened();
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") this.#receive(JSON.parse(data));
      else this.#events.sound(data);
    };
    socket.onclose = () => {
      for (const settle of this.#waiting.values()) settle(STOPPED);
      this.#waiting.clear();
      this.#events.closed();
      setTimeout(() => this.connect(), RETRY_MS);
    };
    this.#socket = socket;
  }

  /** Resolves once the bot has answered or failed to, and the view shows it. */
  send(action: Action): Promise<Outcome> {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.resolve(STOPPED);
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ id, action }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #receive(report: Report): void {
    if (report.kind === "view") this.#events.view(report.view);
    else if (report.kind === "error") this.#events.error(report.text);
    else {
      this.#waiting.get(report.id)?.(report.outcome);
      this.#waiting.delete(report.id);
    }
  }
}
