import type { EventEmitter } from "node:events";
import {
  type APIApplicationCommand,
  type APIApplicationIntegrationTypesConfigMap,
  ChannelType,
} from "discord-api-types/v10";
import type { LoggedRequest, Violation } from "../base/activity-log.ts";
import type { Faults } from "../base/faults.ts";
import type { Latency } from "../base/network.ts";
import type { LoopbackServer } from "../base/server.ts";
import { DEFAULT_TIMEOUT_MS, waitFor } from "../base/wait.ts";
import type { EmojiStore } from "../content/emojis.ts";
import type { StoredFile } from "../content/files.ts";
import { API_PATH } from "../rest/api.ts";
import type { Drop } from "../sessions/shards.ts";
import type { DiscordState } from "../state.ts";
import type { Account } from "../world/account.ts";
import { LocalChannel } from "../world/channel.ts";
import type { Channel } from "../world/model.ts";
import type { DiscordEvents } from "../world/world.ts";
import { GuildDriver } from "./guild.ts";
import type { Player } from "./player.ts";

const EVENT_NAMES = [
  "message",
  "voice",
  "guild",
  "commands",
  "connection",
  "request",
  "violation",
] as const satisfies (keyof DiscordEvents)[];

/** A running local Discord. Tests use it to set up guilds and faults, and to watch the bot. */
export class LocalDiscord {
  /** Such as http://127.0.0.1:3000. */
  readonly origin: string;
  /** The value for discord.js's `rest.api` option. */
  readonly apiUrl: string;
  readonly token: string;
  readonly bot: Account;
  /** Mount a web page's routes and sockets here. They get the same Origin and Host checks. */
  readonly server: LoopbackServer;
  readonly events: EventEmitter<DiscordEvents>;
  readonly faults: Faults;
  readonly emojis: EmojiStore;
  readonly #state: DiscordState;
  readonly #guilds: GuildDriver[] = [];

  constructor(state: DiscordState, server: LoopbackServer) {
    this.#state = state;
    this.origin = state.origin;
    this.apiUrl = state.origin + API_PATH;
    this.token = state.token;
    this.bot = state.bot;
    this.server = server;
    this.events = state.events;
    this.faults = state.faults;
    this.emojis = state.emojis;
  }

  get guilds(): GuildDriver[] {
    return [...this.#guilds];
  }

  get commands(): readonly APIApplicationCommand[] {
    return this.#state.commands.all;
  }

  /** The players' uploads and the bot's, oldest first. */
  get files(): StoredFile[] {
    return this.#state.files.all;
  }

  /** A shard id for each open gateway connection. */
  get connectedShards(): number[] {
    return this.#state.shards.connected.map(({ shardId }) => shardId).sort((a, b) => a - b);
  }

  get requests(): LoggedRequest[] {
    return this.#state.log.requests.list();
  }

  /** The number of requests so far, including those that the log has dropped. */
  get requestCount(): number {
    return this.#state.log.requestCount;
  }

  get violations(): Violation[] {
    return this.#state.log.violations.list();
  }

  get latency(): Readonly<Latency> {
    return this.#state.network.latency;
  }

  setLatency(eachWay: number | Partial<Latency>): void {
    this.#state.network.setLatency(eachWay);
  }

  /**
   * Guild n, counted from 0, is on shard n modulo the shard count. Without the bot, players reach
   * the app through their own user install.
   */
  addGuild(name: string, { hasBot = true }: { hasBot?: boolean } = {}): GuildDriver {
    const guild = new GuildDriver(this.#state, name);
    this.#guilds.push(guild);
    if (hasBot) guild.addBot();
    return guild;
  }

  /** Creates a group DM. A player opens it with `player.in(channel)`. */
  addGroupDm(players: readonly Player[]): Channel {
    const recipients = players.map(({ account }) => account);
    const name = players.map((player) => player.name).join(", ");
    return new LocalChannel(this.#state, { type: ChannelType.GroupDM, name, recipients });
  }

  /** Sets the Installation page of the Developer Portal. A kind that is left out is switched off. */
  setInstalls(installs: APIApplicationIntegrationTypesConfigMap): void {
    this.#state.commands.installs = installs;
  }

  /** Gives the application an Entry Point command, as the Developer Portal does. */
  enableActivities(): void {
    this.#state.commands.addEntryPoint();
  }

  dropGateway(drop: Drop = {}): void {
    this.#state.shards.drop(drop);
  }

  /** No socket closes, and what is sent meanwhile arrives once the function returned is called. */
  silenceGateway(): () => void {
    const { gatewayIn, gatewayOut } = this.#state.network;
    const hold = (isHeld: boolean): void => {
      gatewayOut.hold(isHeld);
      gatewayIn.hold(isHeld);
    };
    hold(true);
    return () => hold(false);
  }

  clearLogs(): void {
    this.#state.log.requests.clear();
    this.#state.log.violations.clear();
  }

  /** Resolves once `holds` returns true. It is checked now and after each event. */
  async until(holds: () => boolean, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<void> {
    await waitFor({
      find: () => holds() || undefined,
      watch: (changed) => {
        for (const name of EVENT_NAMES) this.events.on(name, changed);
        return () => {
          for (const name of EVENT_NAMES) this.events.off(name, changed);
        };
      },
      describeFailure: () => `This never held: ${holds}`,
      timeoutMs,
    });
  }

  /** Resolves once commands are registered and every shard of the bot is connected. */
  ready(timeoutMs = DEFAULT_TIMEOUT_MS): Promise<void> {
    const { shards } = this.#state;
    const allShards = (): boolean =>
      new Set(this.connectedShards).size === shards.connected[0]?.shardCount;
    return this.until(() => this.commands.length > 0 && allShards(), timeoutMs);
  }

  async close(): Promise<void> {
    const { interactions, network } = this.#state;
    for (const { settle } of interactions.pending) {
      settle?.({ kind: "failed", reason: "The local Discord closed." });
    }
    // Closing sockets send through the network, which must not start new timers for them.
    network.close();
    network.setLatency(0);
    await this.server.close();
  }
}
