import { randomUUID } from "node:crypto";
import { ChannelType, GatewayDispatchEvents, GatewayIntentBits } from "discord-api-types/v10";
import { NO_INTENT } from "../sessions/session.ts";
import type { Account } from "./account.ts";
import type { BotVoiceRequest, Channel, Guild, GuildVoice } from "./model.ts";
import { memberPayload } from "./payloads.ts";
import type { World } from "./world.ts";

interface Presence {
  channel: Channel | undefined;
  sessionId: string;
  selfMute: boolean;
  selfDeaf: boolean;
  /** Whether a moderator has muted the account. */
  muted?: boolean;
}

function isSilent(channel: Channel): boolean {
  return channel.type === ChannelType.GuildStageVoice || channel === channel.guild?.afkChannel;
}

function statePayload(account: Account, presence: Presence): object {
  return {
    user_id: account.id,
    channel_id: presence.channel?.id ?? null,
    session_id: presence.sessionId,
    self_mute: presence.selfMute,
    self_deaf: presence.selfDeaf,
    self_video: false,
    mute: presence.muted ?? false,
    deaf: false,
    suppress: presence.channel !== undefined && isSilent(presence.channel),
    request_to_speak_timestamp: null,
  };
}

export class VoiceStates implements GuildVoice {
  /** How often the bot asked to join, answered or not. */
  botJoinRequests = 0;
  readonly #world: World;
  readonly #guild: Guild;
  readonly #present = new Map<Account, Presence>();

  constructor(world: World, guild: Guild) {
    this.#world = world;
    this.#guild = guild;
  }

  get botChannel(): Channel | undefined {
    return this.findChannel(this.#world.bot);
  }

  findChannel(account: Account): Channel | undefined {
    return this.#present.get(account)?.channel;
  }

  occupants(channel: Channel): Account[] {
    return [...this.#present.keys()].filter((account) => this.findChannel(account) === channel);
  }

  hasRoomFor(account: Account, channel: Channel): boolean {
    const others = this.occupants(channel).filter((occupant) => occupant !== account);
    return channel.userLimit === 0 || others.length < channel.userLimit;
  }

  join(account: Account, channel: Channel): void {
    const sessionId = this.#present.get(account)?.sessionId ?? randomUUID();
    this.#update(account, { channel, sessionId, selfMute: false, selfDeaf: false });
  }

  leave(account: Account): void {
    const presence = this.#present.get(account);
    if (!presence) return;
    this.#update(account, { ...presence, channel: undefined });
    if (account === this.#world.bot) this.#world.voiceServer?.evict(this.#guild.id);
  }

  /** Disconnects the bot, as a moderator would. */
  disconnectBot(): void {
    this.leave(this.#world.bot);
  }

  /** Moves the bot as a moderator would, even into a full channel. */
  moveBot(channel: Channel): void {
    const presence = this.#present.get(this.#world.bot);
    if (presence) this.#seatBot(channel, presence);
  }

  /** Mutes the bot for everyone, as a moderator would. */
  muteBot(muted = true): void {
    const presence = this.#present.get(this.#world.bot);
    if (presence) this.#update(this.#world.bot, { ...presence, muted });
  }

  disconnectAll(channel: Channel): void {
    for (const account of this.occupants(channel)) this.leave(account);
  }

  /** Disconnects the bot from voice when the gateway session through which it joined has ended. */
  endSession(sessionId: string): void {
    if (this.#present.get(this.#world.bot)?.sessionId === sessionId) this.disconnectBot();
  }

  /** Joins or leaves as the bot asked. Like Discord, it does not answer a join that it refuses. */
  handleBotRequest({ channelId, ...presence }: BotVoiceRequest): void {
    if (channelId === null) {
      this.disconnectBot();
      return;
    }
    this.botJoinRequests++;
    const channel = this.#world.channels.get(channelId);
    if (channel?.guild !== this.#guild || !channel.isVoice || !channel.botCan("Connect")) return;
    if (!this.hasRoomFor(this.#world.bot, channel) && !channel.botCan("MoveMembers")) return;
    this.#seatBot(channel, presence);
  }

  payloads(): object[] {
    return [...this.#present].map(([account, presence]) => statePayload(account, presence));
  }

  #seatBot(channel: Channel, presence: Omit<Presence, "channel">): void {
    const { bot, voiceServer, shards } = this.#world;
    this.#update(bot, { ...presence, channel });
    if (!voiceServer) return;
    const guildId = this.#guild.id;
    const seat = { guildId, channelId: channel.id, userId: bot.id, sessionId: presence.sessionId };
    const token = voiceServer.admit(seat);
    const data = { guild_id: guildId, token, endpoint: voiceServer.endpoint };
    shards.dispatch({ name: GatewayDispatchEvents.VoiceServerUpdate, data }, guildId, NO_INTENT);
  }

  #update(account: Account, presence: Presence): void {
    if (presence.channel) this.#present.set(account, presence);
    else this.#present.delete(account);
    const member = this.#guild.members.get(account.id);
    this.#guild.announce(
      GatewayDispatchEvents.VoiceStateUpdate,
      GatewayIntentBits.GuildVoiceStates,
      {
        ...statePayload(account, presence),
        guild_id: this.#guild.id,
        member: member && memberPayload(member),
      },
    );
    this.#world.events.emit("voice", this.#guild);
  }
}
