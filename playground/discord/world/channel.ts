import {
  ChannelType,
  GatewayDispatchEvents,
  GatewayIntentBits,
  InteractionContextType,
} from "discord-api-types/v10";
import { DEFAULT_TIMEOUT_MS, waitFor } from "../base/wait.ts";
import { type Expectation, satisfies } from "../content/expectation.ts";
import type { Account } from "./account.ts";
import type { Channel, Guild, Message, Thread } from "./model.ts";
import { gatewayChannelPayload } from "./payloads.ts";
import {
  BOT_DM_PERMISSIONS,
  hasPermission,
  type PermissionName,
  toBits,
  USER_INSTALL_PERMISSIONS,
} from "./permissions.ts";
import type { World } from "./world.ts";

export interface ChannelShape {
  type: ChannelType;
  name: string;
  guild?: Guild;
  recipients?: Account[];
  userLimit?: number | undefined;
}

export class LocalChannel implements Channel {
  readonly id: string;
  readonly type: ChannelType;
  readonly name: string;
  readonly recipients: readonly Account[];
  readonly userLimit: number;
  deleted = false;
  readonly #world: World;
  readonly #guild: Guild | undefined;
  readonly #messages = new Map<string, Message>();
  readonly #privateIds: string[] = [];
  readonly #overwrites = new Map<Account, bigint>();

  constructor(world: World, shape: ChannelShape) {
    this.#world = world;
    this.#guild = shape.guild;
    this.id = world.ids.stable();
    this.type = shape.type;
    this.name = shape.name;
    this.recipients = shape.recipients ?? [];
    this.userLimit = shape.userLimit ?? 0;
    world.channels.set(this.id, this);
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

  get hasBot(): boolean {
    return this.guild ? this.guild.hasBot : this.type === ChannelType.DM;
  }

  get overwrites(): ReadonlyMap<Account, bigint> {
    return this.#overwrites;
  }

  get botPermissions(): bigint {
    if (!this.hasBot) return USER_INSTALL_PERMISSIONS;
    if (!this.guild) return BOT_DM_PERMISSIONS;
    return this.resolvePermissions(this.#world.bot);
  }

  resolvePermissions(account: Account): bigint {
    return (this.guild?.resolvePermissions(account) ?? 0n) & ~(this.overwrites.get(account) ?? 0n);
  }

  letsSend(account: Account): boolean {
    const needed = this.isThread() ? "SendMessagesInThreads" : "SendMessages";
    return !this.guild || hasPermission(this.resolvePermissions(account), needed);
  }

  isThread(): this is Thread {
    return this.type === ChannelType.PublicThread;
  }

  botCan(name: PermissionName): boolean {
    if (!this.hasBot || !this.guild) return this.hasBot;
    const bits = this.botPermissions;
    return hasPermission(bits, "ViewChannel") && hasPermission(bits, name);
  }

  get messages(): Message[] {
    return [...this.#messages.values()];
  }

  message(id: string): Message | undefined {
    return this.#messages.get(id);
  }

  shows(expected: Expectation, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Message> {
    const { events } = this.#world;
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

  deny(account: Account, ...names: PermissionName[]): void {
    this.#overwrite(account, (denied) => denied | toBits(...names));
  }

  denyBot(...names: PermissionName[]): void {
    this.deny(this.#world.bot, ...names);
  }

  allowBot(...names: PermissionName[]): void {
    this.#overwrite(this.#world.bot, (denied) => denied & ~toBits(...names));
  }

  delete(): void {
    if (this.deleted) return;
    this.guild?.voice.disconnectAll(this);
    this.deleted = true;
    this.#world.channels.delete(this.id);
    this.#messages.clear();
    const { ThreadDelete, ChannelDelete } = GatewayDispatchEvents;
    this.announce(this.isThread() ? ThreadDelete : ChannelDelete);
    for (const thread of this.guild?.threads ?? []) if (thread.parent === this) thread.delete();
  }

  announce(event: GatewayDispatchEvents): void {
    this.guild?.announce(event, GatewayIntentBits.Guilds, gatewayChannelPayload(this));
  }

  remember(message: Message): void {
    this.#messages.set(message.id, message);
    if (!message.private) return;
    this.#privateIds.push(message.id);
    const excess = this.#privateIds.length - this.#world.history.privateMessages;
    for (const id of this.#privateIds.splice(0, excess)) this.#messages.delete(id);
  }

  forget(message: Message): void {
    this.#messages.delete(message.id);
  }

  #overwrite(account: Account, change: (denied: bigint) => bigint): void {
    if (this.isThread()) throw new Error("A thread has no overwrites. Set them on its parent.");
    const denied = change(this.#overwrites.get(account) ?? 0n);
    if (denied === 0n) this.#overwrites.delete(account);
    else this.#overwrites.set(account, denied);
    this.announce(GatewayDispatchEvents.ChannelUpdate);
  }
}
