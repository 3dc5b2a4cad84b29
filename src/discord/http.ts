import { EventEmitter } from "node:events";
import { DefaultRestOptions, type RESTOptions } from "discord.js";
import { Pool } from "undici";
import { MINUTE } from "../lib/clock.ts";
import type { Ban } from "./ban.ts";

export const MAX_CONNECTIONS = 1024;
/** undici's own 4 s is shorter than a player's thought, and each new connection pays for TLS. */
const KEEP_ALIVE = MINUTE;

/** The connections to Discord's API, and the ban that may close it. Every request goes through here. */
export class Http {
  readonly pool: Pool;
  /** A status of 0 means that no answer came. */
  readonly events = new EventEmitter<{ response: [status: number] }>();

  constructor(
    readonly apiUrl: string,
    readonly ban: Ban,
  ) {
    const limits = { connections: MAX_CONNECTIONS, keepAliveTimeout: KEEP_ALIVE };
    this.pool = new Pool(new URL(apiUrl).origin, limits);
  }

  /** For each of discord.js's REST clients. Left alone, they retry a ban at once and for ever. */
  get restOptions(): Pick<RESTOptions, "api" | "agent" | "makeRequest"> {
    return { api: this.apiUrl, agent: this.pool, makeRequest: this.makeRequest };
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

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
