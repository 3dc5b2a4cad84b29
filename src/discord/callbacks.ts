import { DefaultRestOptions, DefaultUserAgent } from "discord.js";
import { type Dispatcher, util } from "undici";
import type { Banned } from "./ban.ts";
import type { Http } from "./http.ts";

const HEADERS = ["content-type", "application/json", "user-agent", DefaultUserAgent];

/** A status of 0 means that no answer came. */
export interface Answer {
  status: number;
  /** The JSON of a refusal. */
  body?: { code?: number; message?: string; retry_after?: number };
}

/** Tries once, and never rejects. */
export type PostCallback = (route: string, json: string) => Promise<Answer | Banned>;

/**
 * Posts interaction callbacks straight to undici, the client beneath discord.js. They have no bucket
 * and no authorisation, and its general machinery for them costs more CPU than a game's whole move.
 * test/discord/callbacks.test.ts fails if an upgrade breaks this.
 */
export function callbackPoster(http: Http, timeout: number): PostCallback {
  const { pathname } = new URL(`${http.apiUrl}/v${DefaultRestOptions.version}`);
  return (route, body) =>
    new Promise((resolve) => {
      const heldBack = http.ban.holdBack();
      if (heldBack) return resolve(heldBack);
      http.pool.dispatch(
        {
          path: pathname + route,
          method: "POST",
          headers: HEADERS,
          body,
          headersTimeout: timeout,
          bodyTimeout: timeout,
        },
        new Reader(http, resolve),
      );
    });
}

class Reader implements Dispatcher.DispatchHandlers {
  private status = 0;
  private banned: Banned | undefined;
  private readonly chunks: Buffer[] = [];

  constructor(
    private readonly http: Http,
    private readonly resolve: (answer: Answer | Banned) => void,
  ) {}

  onConnect(): void {}

  onHeaders(status: number, raw: Buffer[]): boolean {
    const headers = status === 429 ? util.parseHeaders(raw) : undefined;
    this.status = status;
    this.banned = this.http.ban.noteResponse(status, {
      retryAfter: headers?.["retry-after"]?.toString(),
      scope: headers?.["x-ratelimit-scope"]?.toString(),
    });
    return true;
  }

  onData(chunk: Buffer): boolean {
    this.chunks.push(chunk);
    return true;
  }

  onComplete(): void {
    const { status, chunks } = this;
    this.http.events.emit("response", status);
    const body = chunks.length > 0 ? fieldsOf(Buffer.concat(chunks)) : undefined;
    this.resolve(this.banned ?? { status, body });
  }

  onError(): void {
    this.http.events.emit("response", 0);
    this.resolve({ status: 0 });
  }
}

/** A proxy's error page is not JSON. */
function fieldsOf(body: Buffer): Answer["body"] {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}
