import {
  type APIInteraction,
  Client,
  Events,
  GatewayDispatchEvents,
  GatewayIntentBits,
  InteractionType,
} from "discord.js";
import type { Outages } from "../engine/ports.ts";
import { type Clock, SECOND } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { type Shards, shardOf } from "../lib/shards.ts";
import { forgetThoseWhoLeaveVoice, smallCaches } from "./caches.ts";
import { type Credentials, isLongWait, TOKEN_REFUSED } from "./credentials.ts";
import type { Http } from "./http.ts";
import type { LoginThrottler } from "./logins.ts";
import { Membership } from "./membership.ts";
import type { Payload } from "./request.ts";
import { skipInteractionObjects } from "./skip-interaction-objects.ts";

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
  private readonly downSince = new Map<number, number>();
  private readonly backAt = new Map<number, number>();
  private readonly backFromLongOutageAt = new Map<number, number>();

  constructor(
    private readonly credentials: Credentials,
    http: Http,
    readonly shards: Shards,
    clock: Clock,
    log: Logger,
    buildIdentifyThrottler?: LoginThrottler,
  ) {
    // discord.js would read this setting too, and fail on an empty one.
    delete process.env.SHARD_COUNT;
    this.client = new Client({
      intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildVoiceStates],
      rest: { ...http.restOptions, rejectOnRateLimit: isLongWait },
      ws: { buildIdentifyThrottler },
      shards: [...shards.ids],
      shardCount: shards.count,
      makeCache: smallCaches(),
    });
    forgetThoseWhoLeaveVoice(this.client);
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
      if (this.closing || this.downSince.has(shard)) return;
      this.downSince.set(shard, clock.now());
      log.warn({ shard }, "The gateway is down, and will be retried until it is back");
    };
    this.client.ws.on(GatewayDispatchEvents.Ready, (_, shard) => back(shard));
    this.client.ws.on(GatewayDispatchEvents.Resumed, (_, shard) => back(shard));
    this.client.on(Events.ShardReconnecting, lost);
    this.client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, "Gateway error"));
    this.client.on(Events.Error, (err) => log.error({ err }, "Client error"));
    this.refused = new Promise((resolve) => {
      this.client.on(Events.ShardDisconnect, ({ code }, shard) => {
        lost(shard);
        resolve(refusal(code));
      });
    });
  }

  onInteraction(receive: (payload: Payload) => void): void {
    this.client.ws.on(GatewayDispatchEvents.InteractionCreate, (payload: APIInteraction) => {
      if (payload.type !== InteractionType.ApplicationCommandAutocomplete) {
        receive(payload as Payload);
      }
    });
  }

  async connect(): Promise<Client<true>> {
    const ready = new Promise<Client<true>>((resolve) => {
      this.client.once(Events.ClientReady, resolve);
    });
    const refused = this.refused.then((problem) => Promise.reject(problem));
    await Promise.race([refused, this.client.login(this.credentials.token)]);
    return Promise.race([refused, ready]);
  }

  close(): Promise<void> {
    this.closing = true;
    return this.client.destroy();
  }

  get isUp(): boolean {
    return this.client.isReady() && this.downSince.size === 0;
  }

  wasDown(guildId: string | null, since: number): boolean {
    const shard = shardOf(guildId, this.shards);
    return this.downSince.has(shard) || (this.backAt.get(shard) ?? 0) > since;
  }

  wasDownForLong(guildId: string | null, since: number): boolean {
    // Asked at every click of a timed game, and nearly always with nothing to look up.
    if (this.backFromLongOutageAt.size === 0) return false;
    return (this.backFromLongOutageAt.get(shardOf(guildId, this.shards)) ?? 0) > since;
  }
}

function refusal(closeCode: number): OperatorError {
  if (closeCode === 4004) return new OperatorError(TOKEN_REFUSED);
  return new OperatorError(
    `Discord closed the gateway for good, with code ${closeCode}. Check SHARD_COUNT and SHARD_IDS.`,
  );
}
