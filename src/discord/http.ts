import { EventEmitter } from "node:events";
import {
  DefaultRestOptions,
  DefaultUserAgent,
  DiscordAPIError,
  type DiscordErrorData,
  REST,
  type RESTOptions,
} from "discord.js";
import { type Dispatcher, Pool, util } from "undici";
import { MINUTE, SECOND } from "../lib/clock.ts";
import { type Ban, type Banned, LONG_WAIT } from "./ban.ts";
import { type RestResult, toFailure } from "./result.ts";

export const MAX_CONNECTIONS = 1024;
/** undici's own 4 s is shorter than a player's thought, and each new connection pays for TLS. */
const KEEP_ALIVE = MINUTE;
const CALLBACK_TIMEOUT = 5 * SECOND;
const CALLBACK_HEADERS = ["content-type", "application/json", "user-agent", DefaultUserAgent];

/** For a client that waits out ordinary rate limits. discord.js would also sit out one of a day. */
export const WAIT_BRIEFLY: Partial<RESTOptions> = {
  rejectOnRateLimit: ({ retryAfter }) => retryAfter > LONG_WAIT,
};

export interface Credentials {
  token: string;
  apiUrl: string;
}

/** The connections to Discord's API, and the ban that may close it. Every request goes through here. */
export class Http {
  /** A status of 0 means that no answer came. */
  readonly events = new EventEmitter<{ response: [status: number] }>();
  private readonly pool: Pool;
  private readonly basePath: string;
  private readonly clients: REST[] = [];

  constructor(
    readonly credentials: Credentials,
    readonly ban: Ban,
  ) {
    const { origin, pathname } = new URL(`${credentials.apiUrl}/v${DefaultRestOptions.version}`);
    this.pool = new Pool(origin, { connections: MAX_CONNECTIONS, keepAliveTimeout: KEEP_ALIVE });
    this.basePath = pathname;
  }

  /** By default a client waits out no rate limit, and leaves that choice to its caller. */
  createRest(options?: Partial<RESTOptions>): REST {
    const rest = new REST(this.restOptions(options)).setToken(this.credentials.token);
    this.clients.push(rest);
    return rest;
  }

  /** For the one client that discord.js makes by itself. */
  restOptions(options?: Partial<RESTOptions>): Partial<RESTOptions> {
    return {
      api: this.credentials.apiUrl,
      agent: this.pool,
      makeRequest: this.makeRequest,
      rejectOnRateLimit: () => true,
      // discord.js keeps a queue for every channel and token until this sweep.
      handlerSweepInterval: MINUTE,
      ...options,
    };
  }

  /**
   * Posts an interaction's callback once, straight to undici, and never rejects. Callbacks have no
   * bucket and no authorisation, and discord.js spends more CPU on one than a game does on a move.
   * test/discord/callbacks.test.ts fails if an upgrade breaks this.
   */
  postCallback(route: string, body: string): Promise<RestResult> {
    return new Promise((resolve) => {
      const heldBack = this.ban.holdBack();
      if (heldBack) return resolve({ type: "throttled", retryAfter: heldBack.retryAfter });
      this.pool.dispatch(
        {
          path: this.basePath + route,
          method: "POST",
          headers: CALLBACK_HEADERS,
          body,
          headersTimeout: CALLBACK_TIMEOUT,
          bodyTimeout: CALLBACK_TIMEOUT,
        },
        new CallbackReader(this, route, resolve),
      );
    });
  }

  close(): Promise<void> {
    for (const rest of this.clients) {
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    }
    return this.pool.destroy();
  }

  /** Left alone, discord.js retries a ban at once and for ever. */
  private readonly makeRequest: RESTOptions["makeRequest"] = async (url, init) => {
    const heldBack = this.ban.holdBack();
    if (heldBack) throw heldBack;
    const response = await DefaultRestOptions.makeRequest(url, init).catch((error) => {
      this.events.emit("response", 0);
      throw error;
    });
    const { status, headers } = response;
    this.events.emit("response", status);
    const limit = {
      retryAfter: headers.get("retry-after"),
      scope: headers.get("x-ratelimit-scope"),
    };
    const banned = this.ban.noteResponse(status, limit);
    if (!banned) return response;
    // An unread body would keep its connection busy.
    await response.arrayBuffer();
    throw banned;
  };
}

class CallbackReader implements Dispatcher.DispatchHandlers {
  private status = 0;
  private banned: Banned | undefined;
  private readonly chunks: Buffer[] = [];

  constructor(
    private readonly http: Http,
    private readonly route: string,
    private readonly resolve: (result: RestResult) => void,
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
    this.http.events.emit("response", this.status);
    this.resolve(this.toResult());
  }

  onError(error: Error): void {
    this.http.events.emit("response", 0);
    this.resolve(toFailure("POST", this.route, error));
  }

  private toResult(): RestResult {
    const { status, route, banned } = this;
    if (status >= 200 && status < 300) return { type: "accepted", body: undefined };
    if (banned) return { type: "throttled", retryAfter: banned.retryAfter };
    const body = { message: "", code: 0, ...parseErrorBody(Buffer.concat(this.chunks)) };
    if (status === 429 && body.retry_after)
      return { type: "throttled", retryAfter: body.retry_after * SECOND };
    // discord.js's error spells out the fields that were refused.
    return toFailure("POST", route, new DiscordAPIError(body, body.code, status, "", route, {}));
  }
}

/** A proxy's error page is not JSON. */
function parseErrorBody(body: Buffer): Partial<DiscordErrorData & { retry_after: number }> {
  try {
    return JSON.parse(body.toString());
  } catch {
    return {};
  }
}
