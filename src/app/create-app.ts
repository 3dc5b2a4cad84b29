import { UploadedArt } from "../art/uploaded-art.ts";
import { ensureSecret } from "../db/meta.ts";
import { Admission } from "../discord/admission.ts";
import type { DiscordClock } from "../discord/clock.ts";
import { PublicAnswers, Sender } from "../discord/sender.ts";
import { ServerAccess } from "../discord/server-access.ts";
import { Members, ServerApi } from "../discord/server-api.ts";
import { SqlSessionStore } from "../engine/session-store.ts";
import { Sessions } from "../engine/sessions.ts";
import type { App } from "../features/app.ts";
import { newDailyDeals } from "../features/daily/setups.ts";
import { newPingLimits } from "../features/duel/mode.ts";
import { Erasures } from "../features/privacy/erasures.ts";
import { Reviews } from "../features/review/reviews.ts";
import { ServerTasks } from "../features/server/task-runner.ts";
import { FairQueue } from "../lib/queue.ts";
import { VoiceSpeaker } from "../voice/voice.ts";
import { Worker } from "../worker/worker.ts";
import type { DiscordLink, OnStop } from "./connect.ts";
import { refuseStart } from "./connect.ts";
import { MODES, TABLES } from "./features.ts";
import type { Tasks } from "./tasks.ts";

type Basics = Pick<App, "games" | "store" | "languages" | "log" | "dailyPlan"> & {
  clock: DiscordClock;
};

/** The app, and the parts behind it that only the router and the metrics use. */
export interface CreatedApp {
  app: App & { art: UploadedArt; serverTasks: ServerTasks };
  sender: Sender;
  admission: Admission;
}

/** Makes the parts that every feature receives. Nothing runs until the bot has logged in. */
export async function createApp(
  basics: Basics,
  { http, gateway, shards }: DiscordLink,
  onStop: OnStop,
): Promise<CreatedApp> {
  const { games, store, languages, clock, log } = basics;
  const { client } = gateway;
  const art = new UploadedArt();
  const sender = new Sender({ client, http, art, clock, log, languages });
  onStop(() => sender.close());
  const tones = games.flatMap((game) => game.sound?.tones ?? []);
  const speaker = new VoiceSpeaker({ client, clock, log, tones });
  onStop(() => speaker.close());

  const admission = new Admission(clock, http.ban);
  const sessions = new Sessions({
    ...basics,
    modes: MODES,
    store: new SqlSessionStore(store, MODES),
    sender,
    speaker,
    art,
    app: (): App => app,
    outages: admission.extend(gateway),
    shards,
  });
  onStop(() => sessions.close());
  const serverTasks = new ServerTasks((): App => app);
  onStop(() => serverTasks.close());

  const secret = await store.write(ensureSecret).catch(refuseStart(store));
  const app: CreatedApp["app"] = {
    ...basics,
    tables: TABLES,
    sessions,
    serverTasks,
    gateway,
    shards,
    speaker,
    art,
    serverApi: new ServerApi(http),
    access: new ServerAccess(client),
    members: new Members(client),
    publicAnswers: new PublicAnswers(sender),
    worker: new Worker<Tasks>("src/app/worker-process.ts"),
    erasures: new Erasures({ ...basics, sessions, secret, shards, tables: TABLES, serverTasks }),
    heavyWork: new FairQueue(),
    reviews: new Reviews(),
    pingLimits: newPingLimits(),
    dailyDeals: newDailyDeals(),
    secret,
  };
  return { app, sender, admission };
}
