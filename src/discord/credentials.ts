import { DiscordAPIError, HTTPError, type RateLimitData, RateLimitError, REST } from "discord.js";
import { systemClock } from "../lib/clock.ts";
import { OperatorError, Unreachable } from "../lib/operator-error.ts";
import { Ban, inWords, LONG_WAIT } from "./ban.ts";
import { Http } from "./http.ts";
import { refusalOfError } from "./refusal.ts";

export interface Credentials {
  token: string;
  apiUrl: string;
}

export const TOKEN_REFUSED =
  "Discord refused DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal and paste the new one.";

/** discord.js would sit out a rate limit of a day, and say nothing. */
export const isLongWait = ({ retryAfter }: RateLimitData): boolean => retryAfter > LONG_WAIT;

/** For a few requests outside any client. It leaves no timer behind. */
export function restFor(
  { token, apiUrl }: Credentials,
  http = new Http(apiUrl, new Ban(systemClock)),
): REST {
  return new REST({
    ...http.restOptions,
    rejectOnRateLimit: isLongWait,
    hashSweepInterval: 0,
    handlerSweepInterval: 0,
  }).setToken(token);
}

/** Runs a request that the bot cannot start without, and words its failure for the operator. */
export async function askDiscord<T>(rest: REST, request: (rest: REST) => Promise<T>): Promise<T> {
  try {
    return await request(rest);
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    const message = explainFailure(rest, error);
    if (error instanceof RateLimitError) throw new Unreachable(message, error.retryAfter);
    throw isOutage(error) ? new Unreachable(message) : new OperatorError(message);
  }
}

/** A server's error, a time-out, or a network fault. A certificate fails until the clock is set. */
function isOutage(error: unknown): boolean {
  const { name, code } = error as NodeJS.ErrnoException;
  const isNetwork = /^(E(?!RR_)[A-Z_]+$|UND_ERR_|CERT_NOT_YET_VALID)/.test(String(code));
  return isNetwork || error instanceof HTTPError || name === "AbortError";
}

function explainFailure(rest: REST, error: unknown): string {
  if (error instanceof RateLimitError) {
    const request = `${error.method} ${error.route}`;
    return `Discord has rate-limited ${request} for ${inWords(error.retryAfter)}. Try again after that.`;
  }
  if (error instanceof DiscordAPIError && error.status === 401) return TOKEN_REFUSED;
  // A code of 0 is also what a wrong address gets.
  if (error instanceof DiscordAPIError && error.code) {
    const { route, code, reason } = refusalOfError(new URL(error.url).pathname, error);
    return `Discord refused ${error.method} ${route} with code ${code}: ${reason}`;
  }
  const { message, code } = error as NodeJS.ErrnoException;
  const cause = (message || String(code)).replaceAll("\n", " ");
  return (
    `A request to Discord at ${new URL(rest.options.api).origin} failed (${cause}). ` +
    "Check the network and DISCORD_API_URL."
  );
}
