import {
  type APIGatewayBotInfo,
  type APIInteraction,
  Client,
  DiscordAPIError,
  Events,
  GatewayDispatchEvents,
  GatewayIntentBits,
  InteractionType,
  Options,
  REST,
  Routes,
} from "discord.js";
import type { Clock } from "../clock.ts";
import type { Logger } from "../log.ts";
import { Problem } from "../problem.ts";
import type { Payload } from "./interaction.ts";
import { type Shards, shardKey } from "./shards.ts";

export interface Credentials {
  token: string;
  apiUrl: string;
}

/** Asks Discord how many shards it recommends, which also proves the token and the address. */
export async function recommendedShardCount({ token, apiUrl }: Credentials): Promise<number> {
  const rest = new REST({ api: apiUrl, hashSweepInterval: 0, handlerSweepInterval: 0 });
  try {
    const info = (await rest.setToken(token).get(Routes.gatewayBot())) as APIGatewayBotInfo;
    if (!Number.isInteger(info.shards)) throw new Error("not Discord's answer");
    return info.shards;
  } catch (error) {
    if (error instanceof DiscordAPIError && error.status === 401) throw new Problem(TOKEN_REFUSED);
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Problem(
      `Discord did not answer at ${new URL(apiUrl).origin} (${message || code}). ` +
        "Check the network and DISCORD_API_URL.",
    );
  }
}

const TOKEN_REFUSED =
  "Discord refused DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal and paste the new one.";

/** The connection to Discord's events, and the record of when it was down. */
export class Gateway {
  readonly client: Client;
  /** Settles if Discord closes a shard for good. */
  readonly refused: Promise<Problem>;
  private readonly down = new Set<number>();
  private readonly backAt = new Map<number, number>();

  constructor(
    private readonly credentials: Credentials,
    readonly shards: Shards,
    clock: Clock,
    log: Logger,
  ) {
    // discord.js would read this setting too, and fail on an empty one.
    delete process.env.SHARD_COUNT;
    this.client = new Client({
      intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildVoiceStates],
      rest: { api: credentials.apiUrl },
      shards: [...shards.ids],
      shardCount: shards.count,
      makeCache: Options.cacheWithLimits({ MessageManager: 0, GuildEmojiManager: 0 }),
    });
    skipInteractionObjects(this.client);

    const back = (shard: number): void => {
      if (this.down.delete(shard)) this.backAt.set(shard, clock.now());
    };
    this.client.ws.on(GatewayDispatchEvents.Ready, (_, shard) => back(shard));
    this.client.ws.on(GatewayDispatchEvents.Resumed, (_, shard) => back(shard));
    this.client.on(Events.ShardReconnecting, (shard) => this.down.add(shard));
    this.client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, "Gateway error"));
    this.client.on(Events.Error, (err) => log.error({ err }, "Client error"));
    this.refused = new Promise((resolve) => {
      this.client.on(Events.ShardDisconnect, ({ code }, shard) => {
        this.down.add(shard);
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

  get isUp(): boolean {
    return this.client.isReady() && this.down.size === 0;
  }

  /** Whether clicks from this server could have failed to reach us at any time after `since`. */
  wasDown(guildId: string | null, since: number): boolean {
    const shard = shardKey(guildId) % this.shards.count;
    return this.down.has(shard) || (this.backAt.get(shard) ?? 0) > since;
  }
}

function refusal(closeCode: number): Problem {
  if (closeCode === 4004) return new Problem(TOKEN_REFUSED);
  return new Problem(
    `Discord closed the gateway for good, with code ${closeCode}. Check SHARD_COUNT and SHARD_IDS.`,
  );
}

/**
 * The router reads raw payloads, so the objects that discord.js builds for each interaction would
 * only cost CPU. It has no option for this, hence the reach into its private table of actions.
 */
function skipInteractionObjects(client: Client): void {
  const { actions } = client as unknown as { actions: { InteractionCreate: { handle(): void } } };
  actions.InteractionCreate.handle = () => {};
}
