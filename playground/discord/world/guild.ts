import { ChannelType, GatewayDispatchEvents, GatewayIntentBits } from "discord-api-types/v10";
import { Player } from "../driver/player.ts";
import type { Hub } from "../hub.ts";
import type { Account } from "./account.ts";
import { Channel, type ChannelShape } from "./channel.ts";
import { guildPayload, rolePayload } from "./payloads.ts";
import { bitsOf, EVERYONE_PERMISSIONS, type PermissionName } from "./permissions.ts";
import { VoiceStates } from "./voice-states.ts";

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

export interface PlayerOptions {
  /** The name in lower case by default. */
  username?: string;
  /** The name by default. */
  globalName?: string | null;
  bot?: boolean;
  nick?: string;
  manageServer?: boolean;
}

export class Guild {
  readonly id: string;
  readonly name: string;
  readonly ownerId: string;
  readonly roles: { everyone: Role; bot: Role; manager: Role };
  readonly members = new Map<string, Member>();
  readonly voice: VoiceStates;
  /** The text channel that every guild starts with. */
  readonly general: Channel;
  readonly #hub: Hub;
  readonly #channels: Channel[] = [];
  #available = true;

  constructor(hub: Hub, name: string) {
    this.#hub = hub;
    this.id = hub.ids.guild();
    this.name = name;
    this.ownerId = hub.ids.lasting();
    this.roles = {
      everyone: { id: this.id, name: "@everyone", permissions: EVERYONE_PERMISSIONS },
      bot: { id: hub.ids.lasting(), name: hub.bot.username, permissions: 0n },
      manager: { id: hub.ids.lasting(), name: "Manager", permissions: bitsOf("ManageGuild") },
    };
    this.voice = new VoiceStates(hub, this);
    this.general = this.addTextChannel("general");
    hub.guilds.set(this.id, this);
  }

  get hasBot(): boolean {
    return this.members.has(this.#hub.bot.id);
  }

  get available(): boolean {
    return this.#available;
  }

  get channels(): Channel[] {
    return this.#channels.filter((channel) => !channel.deleted);
  }

  addTextChannel(name: string): Channel {
    return this.#addChannel({ type: ChannelType.GuildText, name });
  }

  addVoiceChannel(name: string, options: { userLimit?: number } = {}): Channel {
    return this.#addChannel({ type: ChannelType.GuildVoice, name, ...options });
  }

  addStageChannel(name: string): Channel {
    return this.#addChannel({ type: ChannelType.GuildStageVoice, name });
  }

  /** Adds a new account by name, or a player from elsewhere. Either types in `general`. */
  addPlayer(who: string | Player, options: PlayerOptions = {}): Player {
    const account = typeof who === "string" ? this.#register(who, options) : who.account;
    this.#admit(account, options.manageServer ? [this.roles.manager] : [], options.nick ?? null);
    this.#hub.events.emit("guild", this);
    return new Player(this.#hub, account, this.general);
  }

  permissionsOf(account: Account): bigint {
    const roles = this.members.get(account.id)?.roles ?? [];
    return roles.reduce((bits, role) => bits | role.permissions, this.roles.everyone.permissions);
  }

  /** Adds permissions to the bot's own role. */
  grantBot(...names: PermissionName[]): void {
    this.#editRole(this.roles.bot, this.roles.bot.permissions | bitsOf(...names));
  }

  /** Takes permissions from @everyone, and so from the bot unless its role has them. */
  denyEveryone(...names: PermissionName[]): void {
    this.#editRole(this.roles.everyone, this.roles.everyone.permissions & ~bitsOf(...names));
  }

  addBot(): void {
    this.#admit(this.#hub.bot, [this.roles.bot], null);
    this.#announceArrival({});
  }

  removeBot(): void {
    this.voice.disconnectBot();
    this.announce(GatewayDispatchEvents.GuildDelete, GatewayIntentBits.Guilds, { id: this.id });
    this.members.delete(this.#hub.bot.id);
  }

  /** The same event as a removal, told apart only by `unavailable`. */
  startOutage(): void {
    const data = { id: this.id, unavailable: true };
    this.announce(GatewayDispatchEvents.GuildDelete, GatewayIntentBits.Guilds, data);
    this.#available = false;
  }

  endOutage(): void {
    this.#available = true;
    this.#announceArrival({ unavailable: false });
  }

  /** Tells the bot, if it is here to be told, and whoever watches the local Discord. */
  announce(name: GatewayDispatchEvents, intent: number, data: unknown): void {
    if (this.hasBot && this.#available) this.#hub.shards.dispatch({ name, data }, this.id, intent);
    this.#hub.events.emit("guild", this);
  }

  #announceArrival(extra: { unavailable?: false }): void {
    const data = { ...guildPayload(this, this.#hub.bot), ...extra };
    this.announce(GatewayDispatchEvents.GuildCreate, GatewayIntentBits.Guilds, data);
  }

  #register(name: string, options: PlayerOptions): Account {
    const { username = name.toLowerCase(), globalName = name, bot = false } = options;
    const account = { id: this.#hub.ids.lasting(), username, globalName, bot };
    this.#hub.accounts.set(account.id, account);
    return account;
  }

  #admit(account: Account, roles: Role[], nick: string | null): void {
    const joinedAt = new Date(this.#hub.clock.now()).toISOString();
    this.members.set(account.id, { account, nick, roles, joinedAt });
  }

  #addChannel(shape: ChannelShape): Channel {
    const channel = new Channel(this.#hub, { ...shape, guild: this });
    this.#channels.push(channel);
    channel.announce(GatewayDispatchEvents.ChannelCreate);
    return channel;
  }

  #editRole(role: Role, permissions: bigint): void {
    role.permissions = permissions;
    const data = { guild_id: this.id, role: rolePayload(role, this) };
    this.announce(GatewayDispatchEvents.GuildRoleUpdate, GatewayIntentBits.Guilds, data);
  }
}
