import {
  ChannelType,
  GatewayDispatchEvents,
  GatewayIntentBits,
  GuildFeature,
} from "discord-api-types/v10";
import type { Account, LocaleName } from "./account.ts";
import { DEFAULT_LOCALE } from "./account.ts";
import { type ChannelShape, LocalChannel } from "./channel.ts";
import type { Channel, Guild, Member, MemberOptions, Role, Thread } from "./model.ts";
import { guildPayload, guildSettingsPayload } from "./payloads.ts";
import { EVERYONE_PERMISSIONS, type PermissionName, toBits } from "./permissions.ts";
import { RoleList } from "./role-list.ts";
import { LocalThread } from "./thread.ts";
import { VoiceStates } from "./voice-states.ts";
import type { World } from "./world.ts";

export class LocalGuild implements Guild {
  readonly id: string;
  readonly name: string;
  readonly ownerId: string;
  readonly roles: { everyone: Role; bot: Role; manager: Role };
  readonly roleList: RoleList;
  readonly members = new Map<string, Member>();
  readonly voice: VoiceStates;
  /** The text channel that every guild starts with. */
  readonly general: Channel;
  readonly #world: World;
  readonly #channels: LocalChannel[] = [];
  readonly #threads: Thread[] = [];
  #afkChannel: Channel | undefined;
  #available = true;
  #communityLocale: LocaleName | undefined;

  constructor(world: World, name: string) {
    this.#world = world;
    this.id = world.ids.guild();
    this.name = name;
    this.ownerId = world.ids.stable();
    this.roles = {
      everyone: { id: this.id, name: "@everyone", permissions: EVERYONE_PERMISSIONS },
      bot: { id: world.ids.stable(), name: world.bot.username, permissions: 0n },
      manager: { id: world.ids.stable(), name: "Manager", permissions: toBits("ManageGuild") },
    };
    this.roleList = new RoleList(world, this);
    this.voice = new VoiceStates(world, this);
    this.general = this.addTextChannel("general");
    world.guilds.set(this.id, this);
  }

  get hasBot(): boolean {
    return this.members.has(this.#world.bot.id);
  }

  get available(): boolean {
    return this.#available;
  }

  get channels(): LocalChannel[] {
    return this.#channels.filter((channel) => !channel.deleted);
  }

  get threads(): Thread[] {
    return this.#threads.filter((thread) => !thread.deleted);
  }

  get afkChannel(): Channel | undefined {
    return this.#afkChannel?.deleted ? undefined : this.#afkChannel;
  }

  /** Names the voice channel to which idle members are moved. Nobody can speak in it. */
  setAfkChannel(channel: Channel | undefined): void {
    this.#afkChannel = channel;
    const data = guildSettingsPayload(this);
    this.announce(GatewayDispatchEvents.GuildUpdate, GatewayIntentBits.Guilds, data);
  }

  get locale(): LocaleName {
    return this.#communityLocale ?? DEFAULT_LOCALE;
  }

  get features(): GuildFeature[] {
    return this.#communityLocale ? [GuildFeature.Community] : [];
  }

  /** Only a Community server can choose a language. */
  enableCommunity(locale: LocaleName): void {
    this.#communityLocale = locale;
    const data = guildSettingsPayload(this);
    this.announce(GatewayDispatchEvents.GuildUpdate, GatewayIntentBits.Guilds, data);
  }

  addThread(name: string, parent = this.general): Thread {
    const thread = new LocalThread(this.#world, this, parent, name);
    this.#threads.push(thread);
    thread.announce(GatewayDispatchEvents.ThreadCreate);
    return thread;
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

  addMember(account: Account, { manageServer, nick }: MemberOptions = {}): void {
    this.#admit(account, manageServer ? [this.roles.manager] : [], nick ?? null);
    this.#world.events.emit("guild", this);
  }

  /** Like a departure, this sends no event: that would take a privileged intent. */
  setNickname(account: Account, nick: string | null): void {
    const member = this.members.get(account.id);
    if (!member) throw new Error(`${account.username} is not in ${this.name}.`);
    this.members.set(account.id, { ...member, nick });
    this.#world.events.emit("guild", this);
  }

  removeMember(account: Account): void {
    this.voice.leave(account);
    this.members.delete(account.id);
    this.#world.events.emit("guild", this);
  }

  resolvePermissions(account: Account): bigint {
    const roles = this.members.get(account.id)?.roles ?? [];
    return roles.reduce((bits, role) => bits | role.permissions, this.roles.everyone.permissions);
  }

  /** Adds permissions to the bot's own role. */
  grantBot(...names: PermissionName[]): void {
    this.#announcingVisibility(() => this.roleList.allow(this.roles.bot, ...names));
  }

  /** Takes permissions from @everyone, and so from the bot unless its role has them. */
  denyEveryone(...names: PermissionName[]): void {
    this.#announcingVisibility(() => this.roleList.deny(this.roles.everyone, ...names));
  }

  addBot(): void {
    this.#admit(this.#world.bot, [this.roles.bot], null);
    this.#announceArrival({});
  }

  removeBot(): void {
    this.voice.disconnectBot();
    this.announce(GatewayDispatchEvents.GuildDelete, GatewayIntentBits.Guilds, { id: this.id });
    this.members.delete(this.#world.bot.id);
  }

  /** Discord sends the same event as when the bot is removed, but with `unavailable` set. */
  startOutage(): void {
    const data = { id: this.id, unavailable: true };
    this.announce(GatewayDispatchEvents.GuildDelete, GatewayIntentBits.Guilds, data);
    this.#available = false;
  }

  endOutage(): void {
    this.#available = true;
    this.#announceArrival({ unavailable: false });
  }

  announce(name: GatewayDispatchEvents, intent: number, data: unknown): void {
    if (this.hasBot && this.#available)
      this.#world.shards.dispatch({ name, data }, this.id, intent);
    this.#world.events.emit("guild", this);
  }

  /** Discord sends a channel again when the bot gains or loses sight of it. */
  #announcingVisibility(change: () => void): void {
    const before = this.channels.map((channel) => channel.botCan("ViewChannel"));
    change();
    for (const [index, channel] of this.channels.entries()) {
      if (channel.botCan("ViewChannel") !== before[index])
        channel.announce(GatewayDispatchEvents.ChannelUpdate);
    }
  }

  #announceArrival(extra: { unavailable?: false }): void {
    const data = { ...guildPayload(this, this.#world.bot), ...extra };
    this.announce(GatewayDispatchEvents.GuildCreate, GatewayIntentBits.Guilds, data);
  }

  #admit(account: Account, roles: Role[], nick: string | null): void {
    const joinedAt = new Date(this.#world.clock.now()).toISOString();
    this.members.set(account.id, { account, nick, roles, joinedAt });
  }

  #addChannel(shape: ChannelShape): Channel {
    const channel = new LocalChannel(this.#world, { ...shape, guild: this });
    this.#channels.push(channel);
    channel.announce(GatewayDispatchEvents.ChannelCreate);
    return channel;
  }
}
