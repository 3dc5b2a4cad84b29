import { EventEmitter } from "node:events";
import { type Clock, systemClock } from "../../src/lib/clock.ts";
import { LocalDiscord } from "./driver/discord.ts";
import { Faults } from "./faults.ts";
import { GATEWAY_PATH, GatewayConnection } from "./gateway/connection.ts";
import { Shards } from "./gateway/shards.ts";
import type { DiscordEvents, History, Hub } from "./hub.ts";
import { CommandRegistry } from "./interactions/command-registry.ts";
import { InteractionRegistry } from "./interactions/registry.ts";
import { Journal } from "./journal.ts";
import { FILES_PATH, FileStore } from "./messages/files.ts";
import { type Latency, Network } from "./network.ts";
import { API_PATH, RestApi } from "./rest/api.ts";
import { LoopbackServer } from "./server.ts";
import { Snowflakes } from "./snowflakes.ts";
import { makeToken } from "./world/account.ts";
import type { VoiceServer } from "./world/voice-states.ts";

const BOT_NAME = "Tiletone";
const DEFAULT_HISTORY: History = {
  frames: 500,
  requests: 5000,
  violations: 1000,
  privateMessages: 500,
  files: 200,
};

export interface LocalDiscordOptions {
  clock?: Clock | undefined;
  /** Any free port by default. */
  port?: number | undefined;
  latency?: number | Partial<Latency> | undefined;
  recommendedShards?: number | undefined;
  voice?: VoiceServer | undefined;
  history?: Partial<History> | undefined;
}

function createHub(origin: string, options: LocalDiscordOptions): Hub {
  const clock = options.clock ?? systemClock;
  const history = { ...DEFAULT_HISTORY, ...options.history };
  // Every wait adds a listener, and a soak test has hundreds at once.
  const events = new EventEmitter<DiscordEvents>().setMaxListeners(0);
  const ids = new Snowflakes();
  const bot = { id: ids.lasting(), username: BOT_NAME, globalName: null, bot: true };
  const network = new Network();
  const faults = new Faults();
  network.setLatency(options.latency ?? 0);
  return {
    clock,
    origin,
    token: makeToken(bot.id),
    bot,
    recommendedShards: options.recommendedShards ?? 1,
    history,
    voiceServer: options.voice,
    events,
    ids,
    network,
    faults,
    journal: new Journal(clock, events, history),
    shards: new Shards({ clock, events, faults, network }),
    files: new FileStore({ clock, ids, origin, history }),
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
  const hub = createHub(await server.listen(options.port ?? 0), options);
  const api = new RestApi(hub);
  server.mount(`${API_PATH}/`, (request, response) => api.serve(request, response));
  server.mount(`${FILES_PATH}/`, (request, response) => hub.files.serve(request, response));
  server.mountSocket(GATEWAY_PATH, (socket, { url = "" }) =>
    new GatewayConnection(hub, socket).greet(new URL(url, hub.origin).searchParams),
  );
  return new LocalDiscord(hub, server);
}
