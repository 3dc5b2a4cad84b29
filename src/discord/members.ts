import { setTimeout as delay } from "node:timers/promises";
import { type Client, DiscordAPIError, RESTJSONErrorCodes, Routes } from "discord.js";

/** It leaves time to answer the interaction that asked. */
const LOOKUP_TIMEOUT_MS = 1000;

/** Asks Discord about a server's members, which the bot does not keep. */
export class Members {
  constructor(private readonly client: Client) {}

  /** False unless Discord says so. It cannot be asked about a server that lacks the bot. */
  async hasLeft(guildId: string | null, userId: string): Promise<boolean> {
    if (guildId === null || !this.client.guilds.cache.has(guildId)) return false;
    const lookup = this.client.rest.get(Routes.guildMember(guildId, userId)).then(
      () => false,
      (error) =>
        error instanceof DiscordAPIError && error.code === RESTJSONErrorCodes.UnknownMember,
    );
    return Promise.race([lookup, delay(LOOKUP_TIMEOUT_MS, false, { ref: false })]);
  }
}
