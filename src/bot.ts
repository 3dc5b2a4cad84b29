import type { Client } from "discord.js";
import { GAME_COMMANDS, OTHER_COMMANDS } from "../commands/index.ts";
import type { App } from "./app.ts";
import { startChores } from "./chores.ts";
import { type Clock, systemClock } from "./clock.ts";
import { askDiscord, recommendedShardCount, restFor } from "./discord/credentials.ts";
import { Gateway } from "./discord/gateway.ts";
import { Interaction } from "./discord/interaction.ts";
import {
  definitionsOf,
  inviteLink,
  ownApplication,
  registerCommands,
} from "./discord/registration.ts";
import { Router } from "./discord/router.ts";
import { Sender } from "./discord/sender.ts";
import { allShards } from "./discord/shards.ts";
import { duelGame } from "./duels/duel-game.ts";
import { Races } from "./duels/races.ts";
import { DUEL_ROUTES } from "./duels/routes.ts";
import type { Logger } from "./log.ts";
import type { Problem } from "./problem.ts";
import { SAVES_ROUTES } from "./saves/routes.ts";
import type { GameCommand } from "./sessions/game-command.ts";
import { forgiveDowntime } from "./sessions/idle.ts";
import { Sessions } from "./sessions/manager.ts";
import { SESSION_ROUTES } from "./sessions/routes.ts";
import type { Settings } from "./settings.ts";
import { explain } from "./store/engine.ts";
import { ensureSecret } from "./store/meta.ts";
import { NotSaved, openStore } from "./store/store.ts";
import { createSpeaker } from "./voice/voice.ts";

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
  refused: Promise<Problem>;
  /** The interactions, writes and requests under way. With none, only timers can be waiting. */
  inHand(): Promise<unknown>[];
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
    inHand: () => [...router.inHand, ...sessions.inHand, ...sender.inFlight, ...chores.inHand()],
  };
}
