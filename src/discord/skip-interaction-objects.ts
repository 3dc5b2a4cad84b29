import type { Client } from "discord.js";

/**
 * The router reads raw payloads, so the objects that discord.js builds for each interaction would
 * only cost CPU, and keep every DM channel in its cache. It has no option for this, hence the reach
 * into its private table of actions. test/discord/caches.test.ts fails if an upgrade undoes this.
 */
export function skipInteractionObjects(client: Client): void {
  const { actions } = client as unknown as { actions: { InteractionCreate: { handle(): void } } };
  actions.InteractionCreate.handle = () => {};
}
