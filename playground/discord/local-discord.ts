import { EventEmitter } from "node:events";
import { type Clock, systemClock } from "../../src/lib/clock.ts";
import { ActivityLog } from "./base/activity-log.ts";
import { Faults } from "./base/faults.ts";
import type { History } from "./base/history.ts";
import { type Latency, Network } from "./base/network.ts";
import { LoopbackServer } from "./base/server.ts";
import { Snowflakes } from "./base/snowflakes.ts";
import { EMOJIS_PATH, EmojiStore } from "./content/emojis.ts";
import { FILES_PATH, FileStore } from "./content/files.ts";
import { LocalDiscord } from "./driver/discord.ts";
import { GATEWAY_PATH, GatewayConnection } from "./gateway/connection.ts";
import { CommandRegistry } from "./interactions/command-registry.ts";
import { InteractionRegistry } from "./interactions/registry.ts";
import { API_PATH, RestApi } from "./rest/api.ts";
import { Shards } from "./sessions/shards.ts";
import type { DiscordState } from "./state.ts";
import { makeToken } from "./world/account.ts";
import type { VoiceServer } from "./world/voice-server.ts";
import type { DiscordEvents, Profile } from "./world/world.ts";

const BOT_NAME = "Tiletone";
const DEFAULT_HISTORY: History = {
  frames: 500,
  requests: 5000,
  violations: 1000,
  privateMessages: 500,
  files: 200,
};

export interface LocalDiscordOptions {
  profile?: Profile | undefined;
  clock?: Clock | undefined;
  /** How far Discord's time is ahead of `clock`, which a test also gives the bot as its host's. */
  clockOffsetMs?: number | undefined;
  /** Any free port by default. */
  port?: number | undefined;
  latency?: number | Partial<Latency> | undefined;
  recommendedShards?: number | undefined;
  /** How many shards may identify within five seconds. It is enforced only when given. */
  maxConcurrency?: number | undefined;
  voice?: VoiceServer | undefined;
  history?: Partial<History> | undefined;
}

function createClock({ clock = systemClock, clockOffsetMs = 0 }: LocalDiscordOptions): Clock {
  return { now: () => clock.now() + clockOffsetMs, after: (ms, task) => clock.after(ms, task) };
}

function createState(origin: string, options: LocalDiscordOptions): DiscordState {
  const clock = createClock(options);
  const history = { ...DEFAULT_HISTORY, ...options.history };
  // Every wait adds a listener, and a soak test has hundreds at once.
  const events = new EventEmitter<DiscordEvents>().setMaxListeners(0);
  const ids = new Snowflakes();
  const bot = { id: ids.stable(), username: BOT_NAME, globalName: null, bot: true };
  const network = new Network();
  const faults = new Faults();
  network.setLatency(options.latency ?? 0);
  return {
    clock,
    origin,
    profile: options.profile ?? "usual",
    token: makeToken(bot.id),
    bot,
    recommendedShards: options.recommendedShards ?? 1,
    maxConcurrency: options.maxConcurrency,
    history,
    voiceServer: options.voice,
    events,
    ids,
    network,
    faults,
    log: new ActivityLog(clock, history, {
      onRequest: (request) => events.emit("request", request),
      onViolation: (violation) => events.emit("violation", violation),
    }),
    shards: new Shards({ clock, faults, network, onChange: () => events.emit("connection") }),
    files: new FileStore({ clock, ids, origin, history }),
    emojis: new EmojiStore(clock, ids),
    commands: new CommandRegistry({ clock, ids, bot, events }),
    interactions: new InteractionRegistry(clock),
    accounts: new Map([[bot.id, bot]]),
    guilds: new Map(),
    channels: new Map(),
  };
}

/** Starts a Discord on 127.0.0.1, with REST and a gateway, for one bot application. */
export async function startLocalDiscord(options: LocalDiscordOptions = {}): Promise<LocalDiscord> {
  const server = new LoopbackServer();
  const state = createState(await server.listen(options.port ?? 0), options);
  const api = new RestApi(state);
  server.mount(`${API_PATH}/`, (request, response) => api.serve(request, response));
  server.mount(`${FILES_PATH}/`, (request, response) => state.files.serve(request, response));
  server.mount(`${EMOJIS_PATH}/`, (request, response) => state.emojis.serve(request, response));
  server.mountSocket(GATEWAY_PATH, (socket, { url = "" }) =>
    new GatewayConnection(state, socket).start(new URL(url, state.origin).searchParams),
  );
  return new LocalDiscord(state, server);
}
