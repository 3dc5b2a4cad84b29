import type { EventEmitter } from "node:events";
import type { Clock } from "../../src/lib/clock.ts";
import type { Faults } from "./faults.ts";
import type { Shards } from "./gateway/shards.ts";
import type { CommandRegistry } from "./interactions/command-registry.ts";
import type { InteractionRegistry } from "./interactions/registry.ts";
import type { Journal, LoggedRequest, Violation } from "./journal.ts";
import type { FileStore } from "./messages/files.ts";
import type { Message } from "./messages/message.ts";
import type { Network } from "./network.ts";
import type { Snowflakes } from "./snowflakes.ts";
import type { Account } from "./world/account.ts";
import type { Channel } from "./world/channel.ts";
import type { Guild } from "./world/guild.ts";
import type { VoiceServer } from "./world/voice-states.ts";

export interface DiscordEvents {
  message: [message: Message, change: "created" | "edited" | "deleted"];
  /** Someone, the bot included, joined, left or moved. */
  voice: [guild: Guild];
  /** A guild's channels, permissions or membership changed. */
  guild: [guild: Guild];
  commands: [];
  /** A gateway session opened, dropped, resumed or ended. */
  connection: [];
  request: [request: LoggedRequest];
  violation: [violation: Violation];
}

/** How many of each thing to remember; the oldest go first, and 0 switches a log off. */
export interface History {
  /** For each message. Its current frame is there even with 0. */
  frames: number;
  requests: number;
  violations: number;
  /** For each channel. A forgotten one leaves the channel's list but still works. */
  privateMessages: number;
  files: number;
}

/** What the parts of the local Discord share. */
export interface Hub {
  readonly clock: Clock;
  readonly origin: string;
  /** Discord resets it when the bot identifies too often. */
  token: string;
  /** Its id is the application's too, as for every recent Discord app. */
  readonly bot: Account;
  readonly recommendedShards: number;
  readonly history: History;
  readonly voiceServer: VoiceServer | undefined;
  readonly events: EventEmitter<DiscordEvents>;
  readonly ids: Snowflakes;
  readonly network: Network;
  readonly faults: Faults;
  readonly journal: Journal;
  readonly shards: Shards;
  readonly files: FileStore;
  readonly commands: CommandRegistry;
  readonly interactions: InteractionRegistry;
  readonly accounts: Map<string, Account>;
  readonly guilds: Map<string, Guild>;
  readonly channels: Map<string, Channel>;
}
