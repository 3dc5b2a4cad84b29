import {
  type APIInteraction,
  type CacheFactory,
  Client,
  Events,
  GatewayDispatchEvents,
  type GatewayGuildCreateDispatchData,
  type GatewayGuildDeleteDispatchData,
  GatewayIntentBits,
  type GatewayReadyDispatchData,
  type GatewaySendPayload,
  InteractionType,
  Options,
} from "discord.js";
import type { Outages } from "../engine/ports.ts";
import { type Clock, SECOND } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { findShard, type Shards } from "../lib/shards.ts";
import { spreadOverTurns } from "./admission.ts";
import { type Http, WAIT_BRIEFLY } from "./http.ts";
import { LinkProbe } from "./link-probe.ts";
import type { Payload } from "./request.ts";
import { type LoginThrottler, TOKEN_REFUSED } from "./startup.ts";

/** Reconnects are routine, and a click that waits no longer than this can still be answered. */
const BRIEF_OUTAGE = 3 * SECOND;

/** The connection to Discord's events, and the record of when it was down. */
export class Gateway implements Outages {
  readonly client: Client;
  readonly membership: Membership;
  /** Settles if Discord closes a shard for good. */
  readonly refused: Promise<OperatorError>;
  private closing = false;
  // By shard.
  private readonly probes = new Map<number, LinkProbe>();
  private readonly downSince = new Map<number, number>();
  private readonly backAt = new Map<number, number>();
  private readonly backFromLongOutageAt = new Map<number, number>();

  constructor(
    private readonly http: Http,
    readonly shards: Shards,
    clock: Clock,
    log: Logger,
    buildIdentifyThrottler?: LoginThrottler,
  ) {
    // discord.js would read this setting too, and fail on an empty one.
    delete process.env.SHARD_COUNT;
    this.client = new Client({
      intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildVoiceStates],
      rest: http.restOptions(WAIT_BRIEFLY),
      ws: { buildIdentifyThrottler },
      shards: [...shards.ids],
      shardCount: shards.count,
      makeCache: createSmallCaches(),
    });
    evictEmptyVoiceStates(this.client);
    skipInteractionObjects(this.client);
    this.membership = new Membership(this.client, shards);

    const back = (shard: number): void => {
      const since = this.downSince.get(shard);
      if (since === undefined) return;
      this.downSince.delete(shard);
      this.backAt.set(shard, clock.now());
      if (clock.now() - since > BRIEF_OUTAGE) this.backFromLongOutageAt.set(shard, clock.now());
    };
    const lost = (shard: number): void => {
      this.probes.get(shard)?.abandon();
      if (this.closing || this.downSince.has(shard)) return;
      this.downSince.set(shard, clock.now());
      log.warn({ shard }, "The gateway is down, and will be retried until it is back");
    };
    for (const shard of shards.ids) {
      const probe = new LinkProbe(clock, {
        send: async (payload) => findSockets(this.client).send(shard, payload),
        onSilent: () => lost(shard),
        onHeardAgain: () => back(shard),
      });
      this.probes.set(shard, probe);
    }
    this.client.on(Events.Raw, ({ s }: { s: number }, shard: number) =>
      this.probes.get(shard)?.noteEvent(s),
    );
    this.client.ws.on(GatewayDispatchEvents.Ready, (_, shard) => back(shard));
    this.client.ws.on(GatewayDispatchEvents.Resumed, (_, shard) => back(shard));
    this.client.on(Events.ShardReconnecting, lost);
    this.client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, "Gateway error"));
    this.client.on(Events.Error, (err) => log.error({ err }, "Client error"));
    this.refused = new Promise((resolve) => {
      this.client.on(Events.ShardDisconnect, ({ code }, shard) => {
        lost(shard);
        resolve(explainClose(code));
      });
    });
  }

  onInteraction(receive: (payload: Payload) => void): void {
    const take = spreadOverTurns(receive);
    this.client.ws.on(GatewayDispatchEvents.InteractionCreate, (payload: APIInteraction) => {
      if (payload.type !== InteractionType.ApplicationCommandAutocomplete) {
        take(payload as Payload);
      }
    });
  }

  async connect(): Promise<Client<true>> {
    const ready = new Promise<Client<true>>((resolve) => {
      this.client.once(Events.ClientReady, resolve);
    });
    const refused = this.refused.then((problem) => Promise.reject(problem));
    await Promise.race([refused, this.client.login(this.http.credentials.token)]);
    findSockets(this.client).on("heartbeat", ({ shardId }) =>
      this.probes.get(shardId)?.noteHeard(),
    );
    return Promise.race([refused, ready]);
  }

  close(): Promise<void> {
    this.closing = true;
    for (const probe of this.probes.values()) probe.abandon();
    return this.client.destroy();
  }

  get isUp(): boolean {
    return this.client.isReady() && this.downSince.size === 0;
  }

  /** The probes that await Discord's answer. */
  get pending(): Promise<unknown>[] {
    return [...this.probes.values()].flatMap(({ inFlight }) => inFlight ?? []);
  }

  async checkLink(guildId: string | null): Promise<boolean> {
    const shard = this.findShard(guildId);
    return !this.downSince.has(shard) && (this.probes.get(shard)?.check() ?? false);
  }

  wasDown(guildId: string | null, since: number): boolean {
    const shard = this.findShard(guildId);
    return this.downSince.has(shard) || (this.backAt.get(shard) ?? 0) > since;
  }

  wasDownForLong(guildId: string | null, since: number): boolean {
    // Asked at every click of a timed game, and nearly always with nothing to look up.
    if (this.backFromLongOutageAt.size === 0) return false;
    return (this.backFromLongOutageAt.get(this.findShard(guildId)) ?? 0) > since;
  }

  /** Discord does not say which shard gets a server that lacks the bot, so shard 0 may get it. */
  private findShard(guildId: string | null): number {
    const shard = findShard(guildId, this.shards);
    return this.probes.has(shard) ? shard : 0;
  }
}

interface Sockets {
  send(shard: number, payload: GatewaySendPayload): Promise<void> | void;
  on(event: "heartbeat", onAcknowledged: (event: { shardId: number }) => void): void;
}

/**
 * discord.js has no public event for the answer to a heartbeat, hence the reach into its private
 * manager of sockets. test/discord/link.test.ts fails if an upgrade undoes this.
 */
function findSockets({ ws }: Client): Sockets {
  return (ws as unknown as { _ws: Sockets })._ws;
}

function explainClose(closeCode: number): OperatorError {
  if (closeCode === 4004) return new OperatorError(TOKEN_REFUSED);
  return new OperatorError(
    `Discord closed the gateway for good, with code ${closeCode}. Check SHARD_COUNT and SHARD_IDS.`,
  );
}

const ONLY_THE_BOT = {
  maxSize: 0,
  keepOverLimit: ({ id, client }: { id: string; client: Client }) => id === client.user?.id,
};

/**
 * Leaves discord.js what voice and the sender read: servers, roles, channels and threads with their
 * overwrites, voice states, and the bot's own member. Everything else comes with each interaction.
 */
function createSmallCaches(): CacheFactory {
  return Options.cacheWithLimits({
    UserManager: ONLY_THE_BOT,
    GuildMemberManager: ONLY_THE_BOT,
    ThreadMemberManager: 0,
    MessageManager: 0,
    PresenceManager: 0,
    GuildEmojiManager: 0,
    GuildStickerManager: 0,
    GuildScheduledEventManager: 0,
    StageInstanceManager: 0,
    EntitlementManager: 0,
  });
}

/** discord.js would keep an empty voice state for everyone who has ever been in a channel. */
function evictEmptyVoiceStates(client: Client): void {
  client.on(Events.VoiceStateUpdate, (_, { guild, id, channelId }) => {
    if (channelId === null) guild.voiceStates.cache.delete(id);
  });
}

/**
 * The router reads raw payloads, so the objects that discord.js builds for each interaction would
 * only cost CPU, and keep every DM channel in its cache. It has no option for this, hence the reach
 * into its private table of actions. test/discord/caches.test.ts fails if an upgrade undoes this.
 */
function skipInteractionObjects(client: Client): void {
  const { actions } = client as unknown as { actions: { InteractionCreate: { handle(): void } } };
  actions.InteractionCreate.handle = () => {};
}

/**
 * The servers that have the bot. discord.js's own cache will not do: it keeps a server that removed
 * the bot while the gateway was down.
 */
class Membership {
  readonly ids = new Set<string>();
  /** Goes up at every change. */
  revision = 0;

  constructor({ ws }: Client, shards: Shards) {
    ws.on(GatewayDispatchEvents.Ready, ({ guilds }: GatewayReadyDispatchData, shard) => {
      for (const id of this.ids) if (findShard(id, shards) === shard) this.ids.delete(id);
      for (const { id } of guilds) this.ids.add(id);
      this.revision++;
    });
    ws.on(GatewayDispatchEvents.GuildCreate, ({ id }: GatewayGuildCreateDispatchData) => {
      this.ids.add(id);
      this.revision++;
    });
    ws.on(GatewayDispatchEvents.GuildDelete, (guild: GatewayGuildDeleteDispatchData) => {
      // An outage comes as the same event.
      if (!guild.unavailable) this.ids.delete(guild.id);
      this.revision++;
    });
  }
}
