import type { Client } from "discord.js";
import { GAME_COMMANDS, OTHER_COMMANDS } from "../../commands/index.ts";
import type { ArtProgress } from "../art/names.ts";
import { ArtUploader } from "../art/uploader.ts";
import { openStore } from "../db/store.ts";
import { DiscordClock } from "../discord/clock.ts";
import { Router } from "../discord/router.ts";
import type { App } from "../features/app.ts";
import { type DailyPlan, planFromLevels } from "../features/daily/setups.ts";
import { applyChosenLanguages } from "../features/settings/language.ts";
import type { GameCommand } from "../features/solo/game-command.ts";
import { type Clock, systemClock } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import type { OperatorError } from "../lib/operator-error.ts";
import { Languages } from "../ui/languages.ts";
import type { OnStop } from "./connect.ts";
import { connectToDiscord, refuseStart } from "./connect.ts";
import { createApp } from "./create-app.ts";
import { FEATURES, personalised, ROUTES } from "./features.ts";
import { checkHealth, type Health } from "./health.ts";
import { startJobs } from "./jobs.ts";
import type { BotSettings } from "./settings.ts";

export interface BotParts {
  settings: BotSettings;
  log: Logger;
  clock?: Clock;
  gameCommands?: readonly GameCommand[];
  languages?: Languages;
  dailyPlan?: DailyPlan;
}

export interface Bot {
  services: App;
  client: Client;
  inviteLink: string;
  /** Settles if Discord shuts the bot out for good, or another process takes its shards. */
  refused: Promise<OperatorError>;
  health(): Promise<Health>;
  serverCount(): number;
  artProgress(): ArtProgress | undefined;
  /** The interactions, writes and requests under way. With none, only timers can be waiting. */
  pending(): Promise<unknown>[];
  /** Answers the pending clicks, leaves voice and lets go of everything. */
  stop(): Promise<void>;
}

/** Settles once the bot is ready for players. */
export async function startBot(parts: BotParts): Promise<Bot> {
  // Undone last to first, by `stop` or by a start that fails halfway.
  const undo: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    while (undo.length > 0) await undo.pop()?.();
  };
  try {
    return { ...(await start(parts, (step) => undo.push(step))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function start(
  {
    settings,
    log,
    clock: hostClock = systemClock,
    gameCommands = GAME_COMMANDS,
    languages = new Languages(),
    dailyPlan = planFromLevels,
  }: BotParts,
  onStop: OnStop,
): Promise<Omit<Bot, "stop">> {
  const games = gameCommands.map((command) => command.game);
  const commands = [...gameCommands, ...OTHER_COMMANDS].map(personalised);
  const clock = new DiscordClock(hostClock);
  const where = { dataDir: settings.DATA_DIR, databaseUrl: settings.DATABASE_URL };
  const store = await openStore(where, undefined, (line) => log.info(line));
  onStop(() => store.close());

  const link = await connectToDiscord({ settings, log, clock, store }, onStop);
  const { http, gateway, applicationId } = link;
  const basics = { games, store, languages, clock, log, dailyPlan };
  const { app, sender, admission } = await createApp(basics, link, onStop);
  if (settings.METRICS_PORT) {
    const { serveMetrics } = await import("./metrics.ts");
    const watched = { app, sender, http, admission };
    onStop(await serveMetrics(settings.METRICS_HOST, settings.METRICS_PORT, watched));
  }

  const router = new Router<App>({
    ...basics,
    commands,
    routes: ROUTES,
    deps: app,
    sender,
    admission,
    applyChosenLanguages: (request) => applyChosenLanguages(request, store.db),
    sync: store.sync,
    heavyWork: app.heavyWork,
    stopClock: (id, playerId) => app.sessions.stopClock(id, playerId),
  });
  gateway.onInteraction((payload) => router.receive(payload));
  onStop(() => router.close());

  for (const feature of FEATURES) await feature.onStart?.(app).catch(refuseStart(store));
  await link.register(commands, games, languages);
  const uploader =
    settings.ART === "on" ? new ArtUploader({ ...app, http, applicationId }) : undefined;
  await uploader?.findUploaded();
  await link.logIn();
  app.sessions.open();
  const featureJobs = FEATURES.flatMap((feature) => feature.jobs?.(app) ?? []);
  const jobs = startJobs([...featureJobs, async (signal) => uploader?.run(signal)], app);
  onStop(jobs.stop);
  onStop(() => app.erasures.close());
  return {
    services: app,
    client: gateway.client,
    inviteLink: link.inviteLink,
    refused: link.refused,
    health: () => checkHealth(app),
    serverCount: () => gateway.membership.ids.size,
    artProgress: () => uploader?.progress,
    pending: () => [
      ...router.pending,
      ...app.sessions.pending,
      ...sender.inFlight,
      ...gateway.pending,
      ...app.serverTasks.pending,
      ...jobs.pending(),
    ],
  };
}
