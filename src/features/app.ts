import type { Store } from "../db/store.ts";
import type { Gateway } from "../discord/gateway.ts";
import type { PublicAnswers } from "../discord/sender.ts";
import type { ServerAccess } from "../discord/server-access.ts";
import type { Members, ServerApi } from "../discord/server-api.ts";
import type { Sessions } from "../engine/sessions.ts";
import type { Game } from "../games/game.ts";
import type { Clock } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import type { FairQueue } from "../lib/queue.ts";
import type { Shards } from "../lib/shards.ts";
import type { ArtSource } from "../ui/art.ts";
import type { Languages } from "../ui/languages.ts";
import type { VoiceSpeaker } from "../voice/voice.ts";
import type { TaskRunner } from "../worker/tasks.ts";
import type { TableSpec } from "./table-spec.ts";

/** The parts of the running bot. Every command, route and job receives them. */
export interface App {
  games: readonly Game[];
  sessions: Sessions;
  store: Store;
  tables: readonly TableSpec[];
  shards: Shards;
  gateway: Pick<Gateway, "isUp" | "membership">;
  speaker: VoiceSpeaker;
  art: ArtSource;
  languages: Languages;
  members: Members;
  access: ServerAccess;
  serverApi: ServerApi;
  publicAnswers: PublicAnswers;
  worker: TaskRunner<WorkerTasks>;
  /** Whatever a player asks for that takes much time or memory waits its turn here. */
  heavyWork: FairQueue;
  /** Call `wake` after scheduling a task for a server, so that it starts at once. */
  serverTasks: { wake(): void };
  clock: Clock;
  log: Logger;
  /** It is made at the first start and kept in the database. The daily deals come from it. */
  secret: string;
}

// biome-ignore lint/suspicious/noEmptyInterface: app/tasks.ts fills it in from its list of tasks.
export interface WorkerTasks {}
