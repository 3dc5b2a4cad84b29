import {
  ChannelType,
  GatewayDispatchEvents,
  GatewayIntentBits,
  InteractionContextType,
} from "discord-api-types/v10";
import type { Hub } from "../hub.ts";
import { type Expectation, type Message, satisfies } from "../messages/message.ts";
import { DEFAULT_PATIENCE_MS, waitFor } from "../wait.ts";
import type { Account } from "./account.ts";
import type { Guild } from "./guild.ts";
import { channelPayload } from "./payloads.ts";
import {
  BOT_DM_PERMISSIONS,
  bitsOf,
  hasPermission,
  type PermissionName,
  VISITOR_PERMISSIONS,
} from "./permissions.ts";

export interface ChannelShape {
  type: ChannelType;
  name: string;
  guild?: Guild;
  recipients?: Account[];
  userLimit?: number | undefined;
}

export class Channel {
  readonly id: string;
  readonly type: ChannelType;
  readonly name: string;
  readonly recipients: readonly Account[];
  /** 0 is no limit. */
  readonly userLimit: number;
  deleted = false;
  readonly #hub: Hub;
  readonly #guild: Guild | undefined;
  readonly #messages = new Map<string, Message>();
  readonly #privateIds: string[] = [];
  #deniedToBot = 0n;

  constructor(hub: Hub, shape: ChannelShape) {
    this.#hub = hub;
    this.#guild = shape.guild;
    this.id = hub.ids.lasting();
    this.type = shape.type;
    this.name = shape.name;
    this.recipients = shape.recipients ?? [];
    this.userLimit = shape.userLimit ?? 0;
    hub.channels.set(this.id, this);
  }

  get guild(): Guild | undefined {
    return this.#guild;
  }

  get isVoice(): boolean {
    return this.type === ChannelType.GuildVoice || this.type === ChannelType.GuildStageVoice;
  }

  get context(): InteractionContextType {
    if (this.guild) return InteractionContextType.Guild;
    return this.type === ChannelType.DM
      ? InteractionContextType.BotDM
      : InteractionContextType.PrivateChannel;
  }

  /** False where the bot is reached only as a user-installed app. */
  get hasBot(): boolean {
    return this.guild ? this.guild.hasBot : this.type === ChannelType.DM;
  }

  get deniedToBot(): bigint {
    return this.#deniedToBot;
  }

  get botPermissions(): bigint {
    if (!this.hasBot) return VISITOR_PERMISSIONS;
    if (!this.guild) return BOT_DM_PERMISSIONS;
    return this.guild.permissionsOf(this.#hub.bot) & ~this.#deniedToBot;
  }

  botCan(name: PermissionName): boolean {
    if (!this.hasBot || !this.guild) return this.hasBot;
    const bits = this.botPermissions;
    return hasPermission(bits, "ViewChannel") && hasPermission(bits, name);
  }

  /** Oldest first, private ones included. */
  get messages(): Message[] {
    return [...this.#messages.values()];
  }

  message(id: string): Message | undefined {
    return this.#messages.get(id);
  }

  /** The latest message that shows this, or else the next to do so. */
  shows(expected: Expectation, timeoutMs = DEFAULT_PATIENCE_MS): Promise<Message> {
    const { events } = this.#hub;
    return waitFor({
      find: () => this.messages.findLast((message) => satisfies(message.frame, expected)),
      watch: (changed) => {
        const listener = (message: Message) => message.channel === this && changed();
        events.on("message", listener);
        return () => events.off("message", listener);
      },
      describeFailure: () => `No message in ${this.name} came to show ${expected}.`,
      timeoutMs,
    });
  }

  /** Takes permissions from the bot here, by an overwrite. */
  denyBot(...names: PermissionName[]): void {
    this.#deniedToBot |= bitsOf(...names);
    this.announce(GatewayDispatchEvents.ChannelUpdate);
  }

  /** Undoes `denyBot`. */
  allowBot(...names: PermissionName[]): void {
    this.#deniedToBot &= ~bitsOf(...names);
    this.announce(GatewayDispatchEvents.ChannelUpdate);
  }

  delete(): void {
    if (this.deleted) return;
    this.guild?.voice.vacate(this);
    this.deleted = true;
    this.#hub.channels.delete(this.id);
    this.#messages.clear();
    this.announce(GatewayDispatchEvents.ChannelDelete);
  }

  announce(event: GatewayDispatchEvents): void {
    this.guild?.announce(event, GatewayIntentBits.Guilds, channelPayload(this, this.#hub.bot));
  }

  remember(message: Message): void {
    this.#messages.set(message.id, message);
    if (!message.private) return;
    this.#privateIds.push(message.id);
    const excess = this.#privateIds.length - this.#hub.history.privateMessages;
    for (const id of this.#privateIds.splice(0, excess)) this.#messages.delete(id);
  }

  forget(message: Message): void {
    this.#messages.delete(message.id);
  }
}
