import { randomUUID } from "node:crypto";
import { ChannelType, GatewayDispatchEvents, GatewayIntentBits } from "discord-api-types/v10";
import { NO_INTENT } from "../gateway/session.ts";
import type { Hub } from "../hub.ts";
import type { Account } from "./account.ts";
import type { Channel } from "./channel.ts";
import type { Guild } from "./guild.ts";
import { memberPayload } from "./payloads.ts";

export interface VoiceSeat {
  guildId: string;
  channelId: string;
  userId: string;
  sessionId: string;
}

export interface VoiceServer {
  endpoint: string;
  /** Returns the token with which the bot may take this seat. */
  admit(seat: VoiceSeat): string;
  /** The bot left or was disconnected. */
  evict(guildId: string): void;
}

interface Presence {
  channel: Channel | undefined;
  sessionId: string;
  selfMute: boolean;
  selfDeaf: boolean;
  /** By a moderator. */
  muted?: boolean;
}

export interface BotVoiceRequest extends Omit<Presence, "channel"> {
  channelId: string | null;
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
    suppress: presence.channel?.type === ChannelType.GuildStageVoice,
    request_to_speak_timestamp: null,
  };
}

/** Who is in which voice channel of one guild. */
export class VoiceStates {
  /** How often the bot asked to join, answered or not. */
  botJoinRequests = 0;
  readonly #hub: Hub;
  readonly #guild: Guild;
  readonly #present = new Map<Account, Presence>();

  constructor(hub: Hub, guild: Guild) {
    this.#hub = hub;
    this.#guild = guild;
  }

  get botChannel(): Channel | undefined {
    return this.channelOf(this.#hub.bot);
  }

  channelOf(account: Account): Channel | undefined {
    return this.#present.get(account)?.channel;
  }

  occupants(channel: Channel): Account[] {
    return [...this.#present.keys()].filter((account) => this.channelOf(account) === channel);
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
    if (account === this.#hub.bot) this.#hub.voiceServer?.evict(this.#guild.id);
  }

  /** As a moderator would. */
  disconnectBot(): void {
    this.leave(this.#hub.bot);
  }

  /** As a moderator would, whatever the channel's limit. */
  moveBot(channel: Channel): void {
    const presence = this.#present.get(this.#hub.bot);
    if (presence) this.#seatBot(channel, presence);
  }

  /** As a moderator would. */
  muteBot(muted = true): void {
    const presence = this.#present.get(this.#hub.bot);
    if (presence) this.#update(this.#hub.bot, { ...presence, muted });
  }

  vacate(channel: Channel): void {
    for (const account of this.occupants(channel)) this.leave(account);
  }

  /** A seat in voice does not outlive the gateway session that took it. */
  endSession(sessionId: string): void {
    if (this.#present.get(this.#hub.bot)?.sessionId === sessionId) this.disconnectBot();
  }

  /** Discord does not answer a join that it will not grant. */
  answerBot({ channelId, ...presence }: BotVoiceRequest): void {
    if (channelId === null) {
      this.disconnectBot();
      return;
    }
    this.botJoinRequests++;
    const channel = this.#hub.channels.get(channelId);
    if (channel?.guild !== this.#guild || !channel.isVoice || !channel.botCan("Connect")) return;
    if (!this.hasRoomFor(this.#hub.bot, channel) && !channel.botCan("MoveMembers")) return;
    this.#seatBot(channel, presence);
  }

  payloads(): object[] {
    return [...this.#present].map(([account, presence]) => statePayload(account, presence));
  }

  #seatBot(channel: Channel, presence: Omit<Presence, "channel">): void {
    const { bot, voiceServer, shards } = this.#hub;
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
    this.#hub.events.emit("voice", this.#guild);
  }
}
