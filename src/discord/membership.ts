import {
  type Client,
  GatewayDispatchEvents,
  type GatewayGuildCreateDispatchData,
  type GatewayGuildDeleteDispatchData,
  type GatewayReadyDispatchData,
} from "discord.js";
import { type Shards, shardOf } from "../lib/shards.ts";

/**
 * The servers that have the bot. discord.js's own cache will not do: it keeps a server that removed
 * the bot while the gateway was down.
 */
export class Membership {
  readonly ids = new Set<string>();
  /** Goes up at every change. */
  revision = 0;

  constructor({ ws }: Client, shards: Shards) {
    ws.on(GatewayDispatchEvents.Ready, ({ guilds }: GatewayReadyDispatchData, shard) => {
      for (const id of this.ids) if (shardOf(id, shards) === shard) this.ids.delete(id);
      for (const { id } of guilds) this.ids.add(id);
      this.revision++;
    });
    ws.on(GatewayDispatchEvents.GuildCreate, ({ id }: GatewayGuildCreateDispatchData) => {
      this.ids.add(id);
      this.revision++;
    });
    ws.on(GatewayDispatchEvents.GuildDelete, (guild: GatewayGuildDeleteDispatchData) => {
      // An outage comes as the same event.
      if (!guild.unavailable) this.ids.delete(guild.id);
      this.revision++;
    });
  }
}
