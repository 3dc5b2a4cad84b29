import type { Faults } from "./base/faults.ts";
import type { Network } from "./base/network.ts";
import type { CommandRegistry } from "./interactions/command-registry.ts";
import type { InteractionRegistry } from "./interactions/registry.ts";
import type { World } from "./world/world.ts";

/** Everything that one local Discord holds. The REST API, the gateway and the driver act on it. */
export interface DiscordState extends World {
  /** The bot's token. Discord resets it when the bot identifies too often. */
  token: string;
  readonly recommendedShards: number;
  readonly maxConcurrency: number | undefined;
  readonly network: Network;
  readonly faults: Faults;
  readonly commands: CommandRegistry;
  readonly interactions: InteractionRegistry;
}
