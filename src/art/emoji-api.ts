import { setTimeout as delay } from "node:timers/promises";
import {
  type APIApplicationEmoji,
  RateLimitError,
  REST,
  type RESTGetAPIApplicationEmojisResult,
  type RequestData,
  RequestMethod,
  Routes,
} from "discord.js";
import type { Credentials } from "../discord/credentials.ts";
import type { Http } from "../discord/http.ts";

/** A request that is still limited after this many waits has probably met a ban. */
const MAX_WAITS = 3;

/** The application's emoji on Discord. They can be listed and added to, and nothing else. */
export class EmojiApi {
  private readonly rest: REST;

  constructor(
    { token, apiUrl }: Credentials,
    private readonly applicationId: string,
    http?: Http,
  ) {
    // Rate limits are waited out in `request`, where a stop of the bot can cut the wait short.
    const options = {
      rejectOnRateLimit: () => true,
      hashSweepInterval: 0,
      handlerSweepInterval: 0,
    };
    this.rest = new REST({ api: apiUrl, ...http?.restOptions, ...options }).setToken(token);
  }

  /** Each emoji's id, by its name. */
  async list(signal?: AbortSignal): Promise<Map<string, string>> {
    const answer = await this.request(RequestMethod.Get, { signal });
    const { items } = answer as RESTGetAPIApplicationEmojisResult;
    return new Map(items.map(({ name, id }) => [name, id]));
  }

  /** Resolves to the new emoji's id. */
  async add(name: string, png: Uint8Array, signal: AbortSignal): Promise<string> {
    const body = { name, image: `data:image/png;base64,${Buffer.from(png).toString("base64")}` };
    const answer = await this.request(RequestMethod.Post, { body, signal });
    return (answer as APIApplicationEmoji).id;
  }

  private async request(method: RequestMethod, { body, signal }: RequestData): Promise<unknown> {
    const fullRoute = Routes.applicationEmojis(this.applicationId);
    for (let waits = 0; ; waits++) {
      try {
        // discord.js never removes its listeners from a signal, so each request gets its own.
        const own = signal && AbortSignal.any([signal]);
        return await this.rest.request({ method, fullRoute, body, signal: own });
      } catch (error) {
        if (!(error instanceof RateLimitError)) throw error;
        if (waits === MAX_WAITS) throw error;
        await delay(error.retryAfter, undefined, { signal });
      }
    }
  }
}
