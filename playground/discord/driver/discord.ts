import type { EventEmitter } from "node:events";
import { type APIApplicationCommand, ChannelType } from "discord-api-types/v10";
import type { Faults } from "../faults.ts";
import type { Drop } from "../gateway/shards.ts";
import type { DiscordEvents, Hub } from "../hub.ts";
import type { LoggedRequest, Violation } from "../journal.ts";
import type { StoredFile } from "../messages/files.ts";
import type { Latency } from "../network.ts";
import { API_PATH } from "../rest/api.ts";
import type { LoopbackServer } from "../server.ts";
import { DEFAULT_PATIENCE_MS, waitFor } from "../wait.ts";
import type { Account } from "../world/account.ts";
import { Channel } from "../world/channel.ts";
import { Guild } from "../world/guild.ts";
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

/** A running local Discord, as seen by whoever sets its scene and watches the bot. */
export class LocalDiscord {
  /** Such as http://127.0.0.1:3000. */
  readonly origin: string;
  /** For discord.js's `rest.api`. */
  readonly apiUrl: string;
  readonly token: string;
  readonly bot: Account;
  /** Mount a web page's routes and sockets here. They get the same Origin and Host checks. */
  readonly server: LoopbackServer;
  readonly events: EventEmitter<DiscordEvents>;
  readonly faults: Faults;
  readonly #hub: Hub;

  constructor(hub: Hub, server: LoopbackServer) {
    this.#hub = hub;
    this.origin = hub.origin;
    this.apiUrl = hub.origin + API_PATH;
    this.token = hub.token;
    this.bot = hub.bot;
    this.server = server;
    this.events = hub.events;
    this.faults = hub.faults;
  }

  get guilds(): Guild[] {
    return [...this.#hub.guilds.values()];
  }

  get commands(): readonly APIApplicationCommand[] {
    return this.#hub.commands.all;
  }

  /** The players' uploads and the bot's, oldest first. */
  get files(): StoredFile[] {
    return this.#hub.files.all;
  }

  /** A shard id for each open gateway connection. */
  get connectedShards(): number[] {
    return this.#hub.shards.connected.map(({ shardId }) => shardId).sort((a, b) => a - b);
  }

  get requests(): LoggedRequest[] {
    return this.#hub.journal.requests.list();
  }

  /** Of every request so far, logged or not. */
  get requestCount(): number {
    return this.#hub.journal.requestCount;
  }

  get violations(): Violation[] {
    return this.#hub.journal.violations.list();
  }

  get latency(): Readonly<Latency> {
    return this.#hub.network.latency;
  }

  setLatency(eachWay: number | Partial<Latency>): void {
    this.#hub.network.setLatency(eachWay);
  }

  /** Guild n, counted from 0, is on shard n modulo the count. Without the bot, it is user-installed. */
  addGuild(name: string, { hasBot = true }: { hasBot?: boolean } = {}): Guild {
    const guild = new Guild(this.#hub, name);
    if (hasBot) guild.addBot();
    return guild;
  }

  /** Players type in it with `player.in(channel)`. */
  addGroupDm(players: readonly Player[]): Channel {
    const recipients = players.map(({ account }) => account);
    const name = players.map((player) => player.name).join(", ");
    return new Channel(this.#hub, { type: ChannelType.GroupDM, name, recipients });
  }

  dropGateway(drop: Drop = {}): void {
    this.#hub.shards.drop(drop);
  }

  clearLogs(): void {
    this.#hub.journal.requests.clear();
    this.#hub.journal.violations.clear();
  }

  /** Resolves once `holds` does, checked now and at each event. */
  async until(holds: () => boolean, timeoutMs = DEFAULT_PATIENCE_MS): Promise<void> {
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
  ready(timeoutMs = DEFAULT_PATIENCE_MS): Promise<void> {
    const { shards } = this.#hub;
    const allShards = (): boolean =>
      new Set(this.connectedShards).size === shards.connected[0]?.shardCount;
    return this.until(() => this.commands.length > 0 && allShards(), timeoutMs);
  }

  async close(): Promise<void> {
    const { interactions, network } = this.#hub;
    for (const { settle } of interactions.pending) {
      settle?.({ kind: "failed", reason: "The local Discord closed." });
    }
    // Sockets report their closing through the network, which must start no new timer for it.
    network.close();
    network.setLatency(0);
    await this.server.close();
  }
}
