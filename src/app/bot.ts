import type { Client } from "discord.js";
import { GAME_COMMANDS, OTHER_COMMANDS } from "../../commands/index.ts";
import { askDiscord, recommendedShardCount, restFor } from "../adapters/discord/credentials.ts";
import { Gateway } from "../adapters/discord/gateway.ts";
import {
  definitionsOf,
  inviteLink,
  ownApplication,
  registerCommands,
} from "../adapters/discord/registration.ts";
import { Interaction } from "../adapters/discord/request.ts";
import { Router } from "../adapters/discord/router.ts";
import { Sender } from "../adapters/discord/sender.ts";
import { explain } from "../adapters/store/connection.ts";
import { ensureSecret } from "../adapters/store/meta.ts";
import { NotSaved, openStore } from "../adapters/store/store.ts";
import { createSpeaker } from "../adapters/voice/voice.ts";
import type { App } from "../app.ts";
import type { GameCommand } from "../engine/game-command.ts";
import { forgiveDowntime } from "../engine/idle.ts";
import { Sessions } from "../engine/manager.ts";
import { SESSION_ROUTES } from "../engine/routes.ts";
import { duelGame } from "../features/matches/duel-game.ts";
import { Races } from "../features/matches/races.ts";
import { DUEL_ROUTES } from "../features/matches/routes.ts";
import { SAVES_ROUTES } from "../features/saves/routes.ts";
import { type Clock, systemClock } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import type { OperatorError } from "../lib/operator-error.ts";
import { allShards } from "../lib/shards.ts";
import { startChores } from "./jobs.ts";
import type { Settings } from "./settings.ts";

export interface BotParts {
  settings: Settings & { DISCORD_TOKEN: string };
  log: Logger;
  clock?: Clock;
  gameCommands?: readonly GameCommand[];
}

export interface Bot {
  app: App;
  client: Client;
  inviteLink: string;
  /** Settles if Discord shuts the bot out for good. */
  refused: Promise<OperatorError>;
  /** The interactions, writes and requests under way. With none, only timers can be waiting. */
  pending(): Promise<unknown>[];
  /** Answers the clicks in hand, leaves voice and lets go of everything. */
  stop(): Promise<void>;
}

/** Wires the parts together; nothing else does. Settles once the bot is ready for players. */
export async function startBot(parts: BotParts): Promise<Bot> {
  // Undone last to first, by `stop` or by a start that fails halfway.
  const undo: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    while (undo.length > 0) await undo.pop()?.();
  };
  try {
    return { ...(await wire(parts, (step) => undo.push(step))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function wire(
  { settings, log, clock = systemClock, gameCommands = GAME_COMMANDS }: BotParts,
  onStop: (step: () => unknown) => void,
): Promise<Omit<Bot, "stop">> {
  const games = gameCommands.map((command) => command.game);
  const commands = [...gameCommands, ...OTHER_COMMANDS];
  const credentials = { token: settings.DISCORD_TOKEN, apiUrl: settings.DISCORD_API_URL };

  const store = await openStore({ dataDir: settings.DATA_DIR, databaseUrl: settings.DATABASE_URL });
  onStop(() => store.close());

  const rest = restFor(credentials);
  const application = await askDiscord(rest, ownApplication);
  const count = settings.SHARD_COUNT ?? (await askDiscord(rest, recommendedShardCount));
  const shards = settings.SHARD_IDS ? { count, ids: settings.SHARD_IDS } : allShards(count);
  const gateway = new Gateway(credentials, shards, clock, log);
  const { client } = gateway;
  onStop(() => gateway.close());

  const sender = new Sender(client, clock, log);
  onStop(() => sender.close());
  const tones = games.flatMap((game) => game.tones ?? []);
  const speaker = await createSpeaker({ client, clock, log, tones });
  onStop(() => speaker.close());

  const sessions = new Sessions({
    games: [...games, duelGame(games)],
    gateway,
    store,
    sender,
    speaker,
    clock,
    log,
  });
  const races = new Races({ games, sessions, clock, log });
  onStop(() => races.close());
  onStop(() => sessions.close());

  const refuseStart = (error: unknown): never =>
    explain(error instanceof NotSaved ? error.cause : error, store.name);
  const secret = await store.write(ensureSecret).catch(refuseStart);
  const app: App = { games, sessions, races, store, shards, speaker, clock, log, secret };
  await forgiveDowntime(app).catch(refuseStart);
  if (settings.METRICS_PORT) {
    const { serveMetrics } = await import("./metrics.ts");
    const watched = { app, gateway, sender };
    onStop(await serveMetrics(settings.METRICS_HOST, settings.METRICS_PORT, watched));
  }

  const router = new Router(app, commands, { ...SESSION_ROUTES, ...SAVES_ROUTES, ...DUEL_ROUTES });
  gateway.onInteraction((payload) => router.receive(new Interaction(payload, sender, clock.now())));
  onStop(() => router.close());

  await registerCommands(rest, store, application, definitionsOf(commands, games, application));
  await askDiscord(rest, () => gateway.connect());
  const chores = startChores(app, gateway);
  onStop(chores.stop);
  return {
    app,
    client,
    inviteLink: inviteLink(application.id),
    refused: gateway.refused,
    pending: () => [
      ...router.pending,
      ...sessions.pending,
      ...sender.inFlight,
      ...chores.pending(),
    ],
  };
}
