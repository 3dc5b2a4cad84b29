import type { EventEmitter } from "node:events";
import type { Clock } from "../../../src/lib/clock.ts";
import type { ActivityLog, LoggedRequest, Violation } from "../base/activity-log.ts";
import type { History } from "../base/history.ts";
import type { Snowflakes } from "../base/snowflakes.ts";
import type { EmojiStore } from "../content/emojis.ts";
import type { FileStore } from "../content/files.ts";
import type { Shards } from "../sessions/shards.ts";
import type { Account } from "./account.ts";
import type { Channel, Guild, Message, MessageChange } from "./model.ts";
import type { VoiceServer } from "./voice-server.ts";

export interface DiscordEvents {
  message: [message: Message, change: MessageChange];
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

/**
 * "usual" is Discord as it is most likely to be. In "worst", whatever its documents and the reports
 * of others leave open goes against the bot. docs/discord.md lists the differences.
 */
export type Profile = "usual" | "worst";

/** The accounts, guilds and channels, with the services that they use. */
export interface World {
  readonly clock: Clock;
  readonly origin: string;
  readonly profile: Profile;
  /** The bot's user id is also the application's id, as for every recent Discord app. */
  readonly bot: Account;
  readonly history: History;
  readonly voiceServer: VoiceServer | undefined;
  readonly events: EventEmitter<DiscordEvents>;
  readonly ids: Snowflakes;
  readonly log: ActivityLog;
  readonly shards: Shards;
  readonly files: FileStore;
  readonly emojis: EmojiStore;
  readonly accounts: Map<string, Account>;
  readonly guilds: Map<string, Guild>;
  readonly channels: Map<string, Channel>;
}
