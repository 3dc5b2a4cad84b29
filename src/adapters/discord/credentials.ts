import { type APIGatewayBotInfo, DiscordAPIError, REST, Routes } from "discord.js";
import { OperatorError } from "../../lib/operator-error.ts";

export interface Credentials {
  token: string;
  apiUrl: string;
}

export const TOKEN_REFUSED =
  "Discord refused DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal and paste the new one.";

/** For a few requests outside any client. It leaves no timer behind. */
export function restFor({ token, apiUrl }: Credentials): REST {
  return new REST({ api: apiUrl, hashSweepInterval: 0, handlerSweepInterval: 0 }).setToken(token);
}

/** Runs a request that the bot cannot start without, and words its failure for the operator. */
export async function askDiscord<T>(rest: REST, request: (rest: REST) => Promise<T>): Promise<T> {
  try {
    return await request(rest);
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    if (error instanceof DiscordAPIError && error.status === 401)
      throw new OperatorError(TOKEN_REFUSED);
    const { message, code } = error as NodeJS.ErrnoException;
    const cause = (message || String(code)).replaceAll("\n", " ");
    throw new OperatorError(
      `A request to Discord at ${new URL(rest.options.api).origin} failed (${cause}). ` +
        "Check the network and DISCORD_API_URL.",
    );
  }
}

export async function recommendedShardCount(rest: REST): Promise<number> {
  const { shards } = (await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
  if (!Number.isInteger(shards)) throw new Error("that is not Discord's answer");
  return shards;
}
