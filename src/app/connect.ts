import { RESTEvents } from "discord.js";
import { explain } from "../db/connection.ts";
import type { Store } from "../db/store.ts";
import { NotSaved } from "../db/store.ts";
import { Ban } from "../discord/ban.ts";
import type { DiscordClock } from "../discord/clock.ts";
import type { CommandDefinition } from "../discord/command.ts";
import { Gateway } from "../discord/gateway.ts";
import { Http, WAIT_BRIEFLY } from "../discord/http.ts";
import { installWarnings, inviteLink, listInstalls } from "../discord/install.ts";
import { buildDefinitions, fetchApplication, registerCommands } from "../discord/registration.ts";
import {
  askDiscord,
  checkCanLogIn,
  createLoginThrottler,
  describeIgnoredProxy,
  fetchGatewayInfo,
} from "../discord/startup.ts";
import type { Game } from "../games/game.ts";
import type { Logger } from "../lib/log.ts";
import { OperatorError, Unreachable } from "../lib/operator-error.ts";
import type { Shards } from "../lib/shards.ts";
import { allShards } from "../lib/shards.ts";
import type { Languages } from "../ui/languages.ts";
import type { BotSettings } from "./settings.ts";

/** Registers a step that undoes a part of the start. */
export type OnStop = (step: () => unknown) => void;

/** The bot's way to Discord. Its gateway is made, and has not logged in yet. */
export interface DiscordLink {
  http: Http;
  gateway: Gateway;
  shards: Shards;
  applicationId: string;
  inviteLink: string;
  /** Settles if Discord shuts the bot out for good, or another process takes its shards. */
  refused: Promise<OperatorError>;
  register(
    commands: readonly CommandDefinition[],
    games: readonly Game[],
    languages: Languages,
  ): Promise<void>;
  logIn(): Promise<void>;
}

/** Asks Discord which application this is and how many shards it needs, and claims this process's share. */
export async function connectToDiscord(
  {
    settings,
    log,
    clock,
    store,
  }: { settings: BotSettings; log: Logger; clock: DiscordClock; store: Store },
  onStop: OnStop,
): Promise<DiscordLink> {
  const credentials = { token: settings.DISCORD_TOKEN, apiUrl: settings.DISCORD_API_URL };
  const http = new Http(credentials, new Ban(clock, log));
  onStop(() => http.close());
  const rest = http.createRest(WAIT_BRIEFLY);
  rest.on(RESTEvents.Response, (_, { headers }) => clock.noteDateHeader(headers.get("date")));
  const proxyWarning = describeIgnoredProxy();
  if (proxyWarning) log.warn(proxyWarning);

  const application = await askDiscord(rest, fetchApplication);
  const info = await askDiscord(rest, fetchGatewayInfo);
  const count = settings.SHARD_COUNT ?? info.shards;
  const shards = settings.SHARD_IDS ? { count, ids: settings.SHARD_IDS } : allShards(count);
  const claim = await store.peers?.claimShards(shards).catch(refuseStart(store));
  onStop(() => claim?.release());
  const throttler = createLoginThrottler(store.peers, shards, info);
  const gateway = new Gateway(http, shards, clock, log, throttler);
  onStop(() => gateway.close());

  return {
    http,
    gateway,
    shards,
    applicationId: application.id,
    inviteLink: inviteLink(application.id, listInstalls(application)),
    refused: claim ? Promise.race([gateway.refused, claim.lost]) : gateway.refused,
    async register(commands, games, languages) {
      const definitions = buildDefinitions(commands, games, languages, application);
      await registerCommands({ rest, store, log }, application, definitions).catch(
        refuseStart(store),
      );
      for (const warning of installWarnings(application)) log.warn(warning);
    },
    async logIn() {
      await checkCanLogIn(info, shards);
      await askDiscord(rest, () => gateway.connect()).catch((error) => {
        // A login may have been spent, so this start must not be tried again and again.
        throw error instanceof Unreachable ? new OperatorError(error.message) : error;
      });
    },
  };
}

/** Words a fault of the database during the start, for the operator. */
export const refuseStart =
  (store: Store) =>
  (error: unknown): never =>
    explain(error instanceof NotSaved ? error.cause : error, store.name);
