import type {
  ChannelType,
  GatewayDispatchEvents,
  InteractionContextType,
  InteractionType,
} from "discord-api-types/v10";
import type { Expectation } from "../content/expectation.ts";
import type { StoredFile } from "../content/files.ts";
import type { Button, Frame, Select } from "../content/frame.ts";
import type { Account, LocaleName } from "./account.ts";
import type { PermissionName } from "./permissions.ts";

// Guilds, channels and messages refer to one another, so their interfaces are declared together.
// The classes that implement them, and all other code, import these interfaces.

export interface Role {
  readonly id: string;
  readonly name: string;
  permissions: bigint;
}

export interface Member {
  readonly account: Account;
  readonly nick: string | null;
  readonly roles: readonly Role[];
  readonly joinedAt: string;
}

export interface MemberOptions {
  nick?: string;
  manageServer?: boolean;
}

/** A guild's roles in their order, and who holds them. */
export interface GuildRoles {
  /** The lowest first. */
  readonly all: readonly Role[];
  outranks(account: Account, role: Role): boolean;
  give(account: Account, role: Role): void;
  take(account: Account, role: Role): void;
}

/** What Discord's app calls a server. */
export interface Guild {
  readonly id: string;
  readonly name: string;
  readonly ownerId: string;
  readonly locale: LocaleName;
  readonly features: readonly string[];
  readonly roles: { everyone: Role; bot: Role; manager: Role };
  readonly roleList: GuildRoles;
  readonly members: ReadonlyMap<string, Member>;
  readonly channels: Channel[];
  readonly voice: GuildVoice;
  readonly hasBot: boolean;
  /** False during an outage. */
  readonly available: boolean;
  readonly afkChannel: Channel | undefined;
  /** Archived threads included. They are not among `channels`. */
  readonly threads: Thread[];
  enableCommunity(locale: LocaleName): void;
  addTextChannel(name: string): Channel;
  addMember(account: Account, options?: MemberOptions): void;
  setNickname(account: Account, nick: string | null): void;
  removeMember(account: Account): void;
  resolvePermissions(account: Account): bigint;
  /** Sends a gateway event to the bot, if it is a member, and emits the "guild" event. */
  announce(name: GatewayDispatchEvents, intent: number, data: unknown): void;
}

/** The bot's request to join a voice channel, or to leave when `channelId` is null. */
export interface BotVoiceRequest {
  channelId: string | null;
  sessionId: string;
  selfMute: boolean;
  selfDeaf: boolean;
}

/** Who is in which voice channel of one guild. */
export interface GuildVoice {
  findChannel(account: Account): Channel | undefined;
  hasRoomFor(account: Account, channel: Channel): boolean;
  join(account: Account, channel: Channel): void;
  leave(account: Account): void;
  disconnectAll(channel: Channel): void;
  endSession(sessionId: string): void;
  handleBotRequest(request: BotVoiceRequest): void;
  payloads(): object[];
}

export interface Channel {
  readonly id: string;
  readonly type: ChannelType;
  readonly name: string;
  readonly guild: Guild | undefined;
  /** The people in a direct message or group. Empty in a guild. */
  readonly recipients: readonly Account[];
  /** How many people a voice channel holds. 0 means no limit. */
  readonly userLimit: number;
  readonly deleted: boolean;
  readonly isVoice: boolean;
  readonly context: InteractionContextType;
  /** Whether the bot is a member of this guild or direct message. */
  readonly hasBot: boolean;
  /** The permissions that this channel's overwrites take from each member. */
  readonly overwrites: ReadonlyMap<Account, bigint>;
  readonly botPermissions: bigint;
  /** Oldest first, private messages included. */
  readonly messages: Message[];
  botCan(name: PermissionName): boolean;
  /** A member's permissions here, after the overwrites. Outside a guild there are none. */
  resolvePermissions(account: Account): bigint;
  /** Whether the member may send messages here, which in a thread is a permission of its own. */
  letsSend(account: Account): boolean;
  isThread(): this is Thread;
  message(id: string): Message | undefined;
  /** Resolves to the latest message that matches, or else waits for one. */
  shows(expected: Expectation, timeoutMs?: number): Promise<Message>;
  /** Takes permissions away from a member in this channel, as a permission overwrite does. */
  deny(account: Account, ...names: PermissionName[]): void;
  /** As `deny`, for the bot. */
  denyBot(...names: PermissionName[]): void;
  /** Undoes `denyBot`. */
  allowBot(...names: PermissionName[]): void;
  delete(): void;
  remember(message: Message): void;
  forget(message: Message): void;
}

/** A public thread. It has its parent's permissions. */
export interface Thread extends Channel {
  readonly parent: Channel;
  /** Its messages cannot be edited, and no app can be used in it. A new message reopens it. */
  readonly archived: boolean;
  /** Only members with Manage Threads can write in it. */
  readonly locked: boolean;
  readonly changedAt: string;
  archive(archived?: boolean): void;
  lock(locked?: boolean): void;
}

/** The interaction that a message answers. */
export interface MessageOrigin {
  id: string;
  type: InteractionType;
  account: Account;
  /** Includes the subcommand, as in "scores import". */
  commandName: string | undefined;
  /** Who installed the app, in the form of `authorizing_integration_owners`. */
  owners: Record<string, string>;
}

export type MessageChange = "created" | "edited" | "deleted";

/** One of the bot's messages. Its properties follow each edit. */
export interface Message {
  readonly id: string;
  readonly createdAt: number;
  readonly channel: Channel;
  /** The only account that sees the message, if it is private (Discord says "ephemeral"). */
  readonly viewer: Account | undefined;
  readonly private: boolean;
  readonly origin: MessageOrigin | undefined;
  /** The accounts whose click on this message is still unanswered. */
  readonly pendingClicks: Set<Account>;
  readonly frame: Frame;
  /** Oldest first, ending with the current frame. */
  readonly frames: Frame[];
  readonly text: string;
  readonly buttons: Button[];
  readonly selects: Select[];
  readonly files: readonly StoredFile[];
  /** Everyone whom any of its frames pinged. */
  readonly pings: string[];
  readonly deleted: boolean;
  button(name: string): Button | undefined;
  /** Resolves to the current frame if it matches, or else waits for one that does. */
  shows(expected: Expectation, timeoutMs?: number): Promise<Frame>;
  nextFrame(timeoutMs?: number): Promise<Frame>;
  edit(frame: Frame): void;
  delete(): void;
}
