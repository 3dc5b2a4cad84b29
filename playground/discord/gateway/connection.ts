import {
  GatewayCloseCodes as Close,
  GatewayDispatchEvents,
  GatewayIntentBits,
  GatewayOpcodes as Op,
} from "discord-api-types/v10";
import type { WebSocket } from "ws";
import { MINUTE } from "../../../src/lib/clock.ts";
import { Quota } from "../base/quota.ts";
import { type Link, Session } from "../sessions/session.ts";
import type { DiscordState } from "../state.ts";
import { makeToken, userPayload } from "../world/account.ts";
import type { Guild } from "../world/model.ts";
import { guildPayload } from "../world/payloads.ts";
import {
  type GatewayCommand,
  gatewayCommand,
  type Identify,
  type Resume,
  type VoiceStateUpdate,
} from "./commands.ts";

export const GATEWAY_PATH = "/gateway";
const API_VERSION = 10;
const HEARTBEAT_INTERVAL_MS = 41_250;
const MAX_COMMAND_BYTES = 4096;
const COMMANDS_A_MINUTE = 120;
const MAX_GUILDS_A_SHARD = 2500;
const SESSION_ENDING_CODES = [1000, 1001];
const PRIVILEGED_INTENTS =
  GatewayIntentBits.GuildMembers |
  GatewayIntentBits.GuildPresences |
  GatewayIntentBits.MessageContent;
const KNOWN_INTENTS = Object.values(GatewayIntentBits).reduce<number>(
  (all, bit) => (typeof bit === "number" ? all | bit : all),
  0,
);

export function gatewayUrl(state: DiscordState): string {
  return state.origin.replace("http", "ws") + GATEWAY_PATH;
}

/** One WebSocket from the bot. */
export class GatewayConnection implements Link {
  readonly #state: DiscordState;
  readonly #socket: WebSocket;
  readonly #commands: Quota;
  #session: Session | undefined;
  #closing = false;

  constructor(state: DiscordState, socket: WebSocket) {
    this.#state = state;
    this.#socket = socket;
    this.#commands = new Quota(state.clock, COMMANDS_A_MINUTE, MINUTE);
  }

  start(query: URLSearchParams): void {
    if (query.get("v") !== String(API_VERSION)) {
      this.#refuse(Close.InvalidAPIVersion, "Invalid API version.");
      return;
    }
    const inbound = this.#state.network.gatewayIn;
    this.#socket.on("message", (data) => inbound.enqueue(() => this.#receive(String(data))));
    this.#socket.on("close", (code) => inbound.enqueue(() => this.#release(code)));
    this.#sendOp(Op.Hello, { heartbeat_interval: HEARTBEAT_INTERVAL_MS });
  }

  send(text: string): void {
    this.#state.network.gatewayOut.enqueue(() => this.#socket.send(text));
  }

  close(code: number, reason: string): void {
    this.#closing = true;
    this.#state.network.gatewayOut.enqueue(() => this.#socket.close(code, reason));
  }

  #sendOp(op: Op, d: unknown): void {
    this.send(JSON.stringify({ op, d, s: null, t: null }));
  }

  #refuse(code: Close, reason: string): void {
    this.#state.log.report({ kind: "gateway", code, detail: reason });
    this.close(code, reason);
  }

  #release(code: number): void {
    if (this.#session?.link !== this) return;
    if (SESSION_ENDING_CODES.includes(code)) this.#state.shards.end(this.#session);
    else this.#state.shards.detach(this.#session);
  }

  #receive(text: string): void {
    if (this.#closing) return;
    const parsed = gatewayCommand.safeParse(decode(text));
    if (!this.#commands.take()) this.#refuse(Close.RateLimited, "Rate limited.");
    else if (parsed.success) this.#handle(parsed.data);
    else if (parsed.error.issues[0]?.path[0] === "op") {
      this.#refuse(Close.UnknownOpcode, "Unknown opcode.");
    } else this.#refuse(Close.DecodeError, "Error while decoding payload.");
  }

  #handle(command: GatewayCommand): void {
    if (command.op === Op.Heartbeat) {
      this.#sendOp(Op.HeartbeatAck, null);
    } else if (command.op === Op.Identify || command.op === Op.Resume) {
      if (this.#session) this.#refuse(Close.AlreadyAuthenticated, "Already authenticated.");
      else if (command.d.token.replace(/^Bot /, "") !== this.#state.token) {
        this.#refuse(Close.AuthenticationFailed, "Authentication failed.");
      } else if (command.op === Op.Identify) this.#identify(command.d);
      else this.#resume(command.d);
    } else if (!this.#session) {
      this.#refuse(Close.NotAuthenticated, "Not authenticated.");
    } else if (command.op === Op.VoiceStateUpdate) {
      this.#updateVoice(this.#session, command.d);
    }
  }

  #identify({ intents, shard = [0, 1] }: Identify): void {
    const { guilds, shards, bot, maxConcurrency } = this.#state;
    if (shard[0] < 0 || shard[0] >= shard[1]) {
      this.#refuse(Close.InvalidShard, "Invalid shard.");
      return;
    }
    const session = new Session(shard, intents, ({ id }) => {
      for (const guild of guilds.values()) guild.voice.endSession(id);
    });
    const own = [...guilds.values()].filter((guild) => guild.hasBot && session.covers(guild.id));
    if ((intents & KNOWN_INTENTS) !== intents) {
      this.#refuse(Close.InvalidIntents, "Invalid intent(s).");
    } else if (intents & PRIVILEGED_INTENTS) {
      this.#refuse(Close.DisallowedIntents, "Disallowed intent(s).");
    } else if (needsMoreShards(session, own.length)) {
      this.#refuse(Close.ShardingRequired, "Sharding required.");
    } else if (shards.identifiesLeft === 0) {
      this.#state.token = makeToken(bot.id);
      shards.drop({ resumable: false });
      this.#refuse(Close.AuthenticationFailed, "Too many identifies: the token was reset.");
    } else if (maxConcurrency && !shards.takeTurn(session.shardId, maxConcurrency)) {
      const detail = "Identified too soon after another shard.";
      this.#state.log.report({ kind: "gateway", code: Op.InvalidSession, detail });
      this.#sendOp(Op.InvalidSession, false);
    } else this.#begin(session, own);
  }

  #begin(session: Session, guilds: Guild[]): void {
    const { bot, shards } = this.#state;
    this.#session = session;
    shards.open(session);
    session.link = this;
    const ready = {
      v: API_VERSION,
      user: userPayload(bot),
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: gatewayUrl(this.#state),
      shard: [session.shardId, session.shardCount],
      application: { id: bot.id, flags: 0 },
    };
    session.dispatch(GatewayDispatchEvents.Ready, JSON.stringify(ready));
    for (const guild of guilds) {
      if (!guild.available || !session.wants(GatewayIntentBits.Guilds)) continue;
      const data = { ...guildPayload(guild, bot), unavailable: false };
      session.dispatch(GatewayDispatchEvents.GuildCreate, JSON.stringify(data));
    }
    shards.attach(session, this);
  }

  #resume({ session_id, seq }: Resume): void {
    const session = this.#state.shards.find(session_id);
    if (session && seq > session.sequence) {
      this.#refuse(Close.InvalidSeq, "Invalid seq.");
      return;
    }
    const missed = session?.eventsAfter(seq);
    if (!session || !missed) {
      this.#sendOp(Op.InvalidSession, false);
      return;
    }
    session.link?.close(Close.UnknownError, "Session resumed elsewhere.");
    this.#session = session;
    for (const text of missed) this.send(text);
    this.#state.shards.attach(session, this);
    session.dispatch(GatewayDispatchEvents.Resumed, "{}");
  }

  #updateVoice(session: Session, update: VoiceStateUpdate): void {
    const guild = this.#state.guilds.get(update.guild_id);
    if (!guild?.hasBot || !guild.available || !session.covers(guild.id)) return;
    guild.voice.handleBotRequest({
      channelId: update.channel_id,
      sessionId: session.id,
      selfMute: update.self_mute,
      selfDeaf: update.self_deaf,
    });
  }
}

function needsMoreShards({ shardCount }: Session, guilds: number): boolean {
  return shardCount === 1 ? guilds >= MAX_GUILDS_A_SHARD : guilds > MAX_GUILDS_A_SHARD;
}

function decode(text: string): unknown {
  try {
    return Buffer.byteLength(text) > MAX_COMMAND_BYTES ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}
