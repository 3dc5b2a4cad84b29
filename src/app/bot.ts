import { type Client, RESTEvents } from "discord.js";
import { GAME_COMMANDS, OTHER_COMMANDS } from "../../commands/index.ts";
import type { ArtProgress } from "../art/names.ts";
import { UploadedArt } from "../art/uploaded-art.ts";
import { ArtUploader } from "../art/uploader.ts";
import { explain } from "../db/connection.ts";
import { ensureSecret } from "../db/meta.ts";
import { NotSaved, openStore } from "../db/store.ts";
import { Admission } from "../discord/admission.ts";
import { Ban } from "../discord/ban.ts";
import { DiscordClock } from "../discord/clock.ts";
import { Gateway } from "../discord/gateway.ts";
import { Http, WAIT_BRIEFLY } from "../discord/http.ts";
import { installWarnings, inviteLink, listInstalls } from "../discord/install.ts";
import { PublicAnswers } from "../discord/public-answers.ts";
import { buildDefinitions, fetchApplication, registerCommands } from "../discord/registration.ts";
import { Router } from "../discord/router.ts";
import { Sender } from "../discord/sender.ts";
import { ServerAccess } from "../discord/server-access.ts";
import { Members, ServerApi } from "../discord/server-api.ts";
import {
  askDiscord,
  checkCanLogIn,
  createLoginThrottler,
  describeIgnoredProxy,
  fetchGatewayInfo,
} from "../discord/startup.ts";
import { SqlSessionStore } from "../engine/session-store.ts";
import { Sessions } from "../engine/sessions.ts";
import type { App } from "../features/app.ts";
import { type DailyPlan, planFromLevels } from "../features/daily/setups.ts";
import { newPingLimits } from "../features/duel/mode.ts";
import { Erasures } from "../features/privacy/erasures.ts";
import { Reviews } from "../features/review/reviews.ts";
import { applyChosenLanguages } from "../features/settings/language.ts";
import type { GameCommand } from "../features/solo/game-command.ts";
import { type Clock, systemClock } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { OperatorError, Unreachable } from "../lib/operator-error.ts";
import { allShards } from "../lib/shards.ts";
import { Languages } from "../ui/languages.ts";
import { VoiceSpeaker } from "../voice/voice.ts";
import { Worker } from "../worker/worker.ts";
import { checkHealth, type Health } from "./health.ts";
import { startJobs } from "./jobs.ts";
import { MODES } from "./modes.ts";
import { serverTasksFor } from "./server-tasks.ts";
import { personalised, ROUTES } from "./services.ts";
import type { Settings } from "./settings.ts";
import type { Tasks } from "./tasks.ts";

export interface BotParts {
  settings: Settings & { DISCORD_TOKEN: string };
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
  {
    settings,
    log,
    clock: hostClock = systemClock,
    gameCommands = GAME_COMMANDS,
    languages = new Languages(),
    dailyPlan = planFromLevels,
  }: BotParts,
  onStop: (step: () => unknown) => void,
): Promise<Omit<Bot, "stop">> {
  const games = gameCommands.map((command) => command.game);
  const clock = new DiscordClock(hostClock);
  const commands = [...gameCommands, ...OTHER_COMMANDS].map(personalised);
  const credentials = { token: settings.DISCORD_TOKEN, apiUrl: settings.DISCORD_API_URL };

  const store = await openStore(
    { dataDir: settings.DATA_DIR, databaseUrl: settings.DATABASE_URL },
    undefined,
    (line) => log.info(line),
  );
  onStop(() => store.close());

  const http = new Http(credentials, new Ban(clock, log));
  onStop(() => http.close());
  const refuseStart = (error: unknown): never =>
    explain(error instanceof NotSaved ? error.cause : error, store.name);

  const rest = http.createRest(WAIT_BRIEFLY);
  rest.on(RESTEvents.Response, (_, { headers }) => clock.noteDateHeader(headers.get("date")));
  const proxyWarning = describeIgnoredProxy();
  if (proxyWarning) log.warn(proxyWarning);
  const application = await askDiscord(rest, fetchApplication);
  const info = await askDiscord(rest, fetchGatewayInfo);
  const count = settings.SHARD_COUNT ?? info.shards;
  const shards = settings.SHARD_IDS ? { count, ids: settings.SHARD_IDS } : allShards(count);
  const claim = await store.peers?.claimShards(shards).catch(refuseStart);
  onStop(() => claim?.release());
  const throttler = createLoginThrottler(store.peers, shards, info);
  const gateway = new Gateway(http, shards, clock, log, throttler);
  const { client } = gateway;
  onStop(() => gateway.close());

  const art = new UploadedArt();
  const sender = new Sender({ client, http, art, clock, log, languages });
  onStop(() => sender.close());
  const tones = games.flatMap((game) => game.sound?.tones ?? []);
  const speaker = new VoiceSpeaker({ client, clock, log, tones });
  onStop(() => speaker.close());

  const admission = new Admission(clock, http.ban);
  const sessionStore = new SqlSessionStore(store, MODES);
  const shared = { sender, languages, clock, log };
  const sessions = new Sessions({
    ...shared,
    games,
    modes: MODES,
    store: sessionStore,
    speaker,
    art,
    app: (): App => services,
    outages: admission.extend(gateway),
    shards,
  });
  onStop(() => sessions.close());

  const secret = await store.write(ensureSecret).catch(refuseStart);
  const members = new Members(client);
  const worker = new Worker<Tasks>("src/app/worker-process.ts");
  const serverApi = new ServerApi(http);
  const access = new ServerAccess(client);
  const serverTasks = serverTasksFor({
    ...shared,
    games,
    store,
    shards,
    gateway,
    art,
    api: serverApi,
    access,
    worker,
    dailyPlan,
  });
  onStop(() => serverTasks.close());
  const erasures = new Erasures({ sessions, store, shards, onErased: () => serverTasks.wake() });
  const services: App = {
    serverTasks,
    serverApi,
    access,
    games,
    sessions,
    erasures,
    reviews: new Reviews(),
    pingLimits: newPingLimits(),
    members,
    store,
    shards,
    speaker,
    art,
    languages,
    publicAnswers: new PublicAnswers(sender),
    worker,
    clock,
    log,
    secret,
    dailyPlan,
  };
  if (settings.METRICS_PORT) {
    const { serveMetrics } = await import("./metrics.ts");
    const watched = { services, gateway, sender, http, admission };
    onStop(await serveMetrics(settings.METRICS_HOST, settings.METRICS_PORT, watched));
  }

  const router = new Router<App>({
    ...shared,
    commands,
    routes: ROUTES,
    deps: services,
    admission,
    applyChosenLanguages: (request) => applyChosenLanguages(request, store.db),
    stopClock: (id, playerId) => sessions.stopClock(id, playerId),
  });
  gateway.onInteraction((payload) => router.receive(payload));
  onStop(() => router.close());

  const definitions = buildDefinitions(commands, games, languages, application);
  await registerCommands({ rest, store, log }, application, definitions).catch(refuseStart);
  for (const warning of installWarnings(application)) log.warn(warning);
  const emojis = { http, applicationId: application.id };
  const uploader =
    settings.ART === "on" ? new ArtUploader({ ...services, ...emojis, art }) : undefined;
  await uploader?.findUploaded();
  await checkCanLogIn(info, shards);
  await askDiscord(rest, () => gateway.connect()).catch((error) => {
    // A login may have been spent, so this start must not be tried again and again.
    throw error instanceof Unreachable ? new OperatorError(error.message) : error;
  });
  sessions.open();
  const jobs = startJobs(services, gateway, uploader);
  onStop(jobs.stop);
  return {
    services,
    client,
    inviteLink: inviteLink(application.id, listInstalls(application)),
    refused: claim ? Promise.race([gateway.refused, claim.lost]) : gateway.refused,
    health: () => checkHealth(services, gateway),
    serverCount: () => gateway.membership.ids.size,
    artProgress: () => uploader?.progress,
    pending: () => [
      ...router.pending,
      ...sessions.pending,
      ...sender.inFlight,
      ...gateway.pending,
      ...serverTasks.pending,
      ...jobs.pending(),
    ],
  };
}
