import { ChannelType, GatewayDispatchEvents } from "discord-api-types/v10";
import type { Account } from "./account.ts";
import { LocalChannel } from "./channel.ts";
import type { Channel, Guild, Thread } from "./model.ts";
import type { World } from "./world.ts";

export class LocalThread extends LocalChannel implements Thread {
  readonly parent: Channel;
  archived = false;
  locked = false;
  changedAt: string;
  readonly #world: World;

  constructor(world: World, guild: Guild, parent: Channel, name: string) {
    super(world, { type: ChannelType.PublicThread, name, guild });
    this.#world = world;
    this.parent = parent;
    this.changedAt = new Date(world.clock.now()).toISOString();
  }

  override get overwrites(): ReadonlyMap<Account, bigint> {
    return this.parent.overwrites;
  }

  archive(archived = true): void {
    this.archived = archived;
    this.changedAt = new Date(this.#world.clock.now()).toISOString();
    this.announce(GatewayDispatchEvents.ThreadUpdate);
  }

  lock(locked = true): void {
    this.locked = locked;
    this.announce(GatewayDispatchEvents.ThreadUpdate);
  }
}
