import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type APIGatewayBotInfo,
  DiscordAPIError,
  HTTPError,
  RateLimitError,
  type REST,
  Routes,
  type WebSocketOptions,
} from "discord.js";
import { WebSocket } from "ws";
import type { Peers } from "../db/connection.ts";
import { SECOND } from "../lib/clock.ts";
import { OperatorError, Unreachable } from "../lib/operator-error.ts";
import type { Shards } from "../lib/shards.ts";
import { inWords } from "./ban.ts";
import { toFailure } from "./result.ts";

const PROXY_SETTINGS = ["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"];

export const TOKEN_REFUSED =
  "Discord refused DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal and paste the new one.";

/**
 * What to tell an operator who has set a proxy. discord.js's gateway cannot use one, and voice is
 * UDP, so a proxy for the other requests alone would not let the bot run.
 */
export function describeIgnoredProxy(): string | undefined {
  const name = PROXY_SETTINGS.find((it) => process.env[it]);
  return (
    name &&
    `${name} is set, but Tiletone cannot use a proxy and connects directly. The host must be allowed ` +
      "to reach discord.com and *.discord.gg on port 443, and for sound *.discord.media by TCP and UDP."
  );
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
    const request = error.global ? "all of the bot's requests" : `${error.method} ${error.route}`;
    return `Discord has rate-limited ${request} for ${inWords(error.retryAfter)}. Try again after that.`;
  }
  if (error instanceof DiscordAPIError && error.status === 401) return TOKEN_REFUSED;
  // A code of 0 is also what a wrong address gets.
  if (error instanceof DiscordAPIError && error.code) {
    const { route, code, reason } = toFailure(error.method, new URL(error.url).pathname, error);
    return `Discord refused ${route} with code ${code}: ${reason}`;
  }
  const { message, code } = error as NodeJS.ErrnoException;
  const cause = (message || String(code)).replaceAll("\n", " ");
  return (
    `A request to Discord at ${new URL(rest.options.api).origin} failed (${cause}). ` +
    (describeIgnoredProxy() ?? "Check the network and DISCORD_API_URL.")
  );
}

/** Discord resets the token when the day's logins run out, so a start leaves some for reconnecting. */
const SPARE_LOGINS = 10;
/** Discord asks for 5 s, and the rest allows for uneven delays on the way there. */
const LOGIN_GAP = 6 * SECOND;
const HANDSHAKE_TIMEOUT = 15 * SECOND;

export type LoginThrottler = WebSocketOptions["buildIdentifyThrottler"];

export async function fetchGatewayInfo(rest: REST): Promise<APIGatewayBotInfo> {
  const info = (await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
  if (!Number.isInteger(info.shards)) throw new Error("that is not Discord's answer");
  return info;
}

/** Throws `Unreachable` if logging in now would fail, or would risk the token. It spends no login. */
export async function checkCanLogIn(info: APIGatewayBotInfo, { ids }: Shards): Promise<void> {
  const { remaining, total, reset_after } = info.session_start_limit;
  if (remaining < ids.length + SPARE_LOGINS) {
    throw new Unreachable(
      `Only ${remaining} of the day's ${total} logins are left, and Discord resets the token ` +
        "when they run out. Look for a copy of the bot that keeps restarting.",
      reset_after,
    );
  }
  // Once told to connect, discord.js retries twice a second and cannot be called back.
  const socket = new WebSocket(`${info.url}?v=10&encoding=json`, {
    handshakeTimeout: HANDSHAKE_TIMEOUT,
  });
  try {
    await once(socket, "open");
    socket.on("error", () => {}).close();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Unreachable(
      `Discord's gateway at ${info.url} cannot be reached (${message || code}). ${describeIgnoredProxy() ?? "Check the network."}`,
    );
  }
}

/** Spaces out the logins of all the processes together. Alone, a process keeps discord.js's own. */
export function createLoginThrottler(
  peers: Peers | undefined,
  shards: Shards,
  { session_start_limit: { max_concurrency } }: APIGatewayBotInfo,
): LoginThrottler {
  if (!peers || shards.ids.length === shards.count) return undefined;
  return () => ({
    async waitForIdentify(shardId, signal) {
      const turn = peers.reserveTurn(`login:${shardId % max_concurrency}`, LOGIN_GAP);
      // With the database down, a login that may be refused is better than none.
      await delay(await turn.catch(() => LOGIN_GAP), undefined, { signal });
    },
  });
}
