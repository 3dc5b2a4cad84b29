import type { Db } from "../db/schema.ts";
import type { Store } from "../db/store.ts";
import type { ClickHandler, Command, Routes } from "../discord/command.ts";
import type { Members } from "../discord/members.ts";
import type { PublicAnswers } from "../discord/public-answers.ts";
import type { ServerAccess } from "../discord/server-access.ts";
import type { Sessions } from "../engine/sessions.ts";
import { BOARD_ROUTES } from "../features/boards/routes.ts";
import type { PingLimits } from "../features/duel/pings.ts";
import type { Races } from "../features/duel/races.ts";
import { MATCH_ROUTES } from "../features/duel/routes.ts";
import type { Parties } from "../features/party/parties.ts";
import type { Erasures } from "../features/privacy/erasures.ts";
import { refreshName } from "../features/results/members.ts";
import type { Reviews } from "../features/review/reviews.ts";
import { REVIEW_ROUTES } from "../features/review/routes.ts";
import type { ServerTasks } from "../features/server/task-runner.ts";
import { applyChosenLanguages } from "../features/settings/language.ts";
import { SAVES_ROUTES } from "../features/solo/load.ts";
import { PLAY_ROUTES } from "../features/solo/play.ts";
import type { Game } from "../games/game.ts";
import type { Clock } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import type { Shards } from "../lib/shards.ts";
import type { ArtSource } from "../ui/art.ts";
import { MOVE_ROUTE } from "../ui/custom-id.ts";
import type { Languages } from "../ui/languages.ts";
import type { VoiceSpeaker } from "../voice/voice.ts";
import type { Worker } from "../worker/worker.ts";
import type { Tasks } from "./tasks.ts";

/** The parts that `bot.ts` makes. Each command and route declares the few of them that it uses. */
export interface Services {
  games: readonly Game[];
  sessions: Sessions<Db>;
  races: Races;
  parties: Parties;
  erasures: Erasures;
  reviews: Reviews;
  serverTasks: ServerTasks;
  access: ServerAccess;
  pings: PingLimits;
  members: Members;
  store: Store;
  shards: Shards;
  speaker: VoiceSpeaker;
  art: ArtSource;
  languages: Languages;
  publicAnswers: PublicAnswers;
  worker: Worker<Tasks>;
  clock: Clock;
  log: Logger;
  secret: string;
  /** See `ensureFirstNewDate`. */
  firstNewDate: string;
}

/** A handler that first learns which languages were chosen. A failure to do so stops nothing. */
const inChosenLanguage =
  (handler: ClickHandler<Services>): ClickHandler<Services> =>
  async (request, services, args) => {
    await applyChosenLanguages(request, services.store.db).catch(() => {});
    return handler(request, services, args);
  };

/** Every command speaks the chosen language, and keeps the caller's name on the tables up to date. */
export function personalised({ click, ...command }: Command<Services>): Command<Services> {
  return {
    ...command,
    click: click && inChosenLanguage(click),
    async run(request, services) {
      const { store } = services;
      await Promise.allSettled([
        applyChosenLanguages(request, store.db),
        refreshName(store, request),
      ]);
      return command.run(request, services);
    },
  };
}

const SHARED_ROUTES: Routes<Services> = {
  ...BOARD_ROUTES,
  ...SAVES_ROUTES,
  ...MATCH_ROUTES,
  ...REVIEW_ROUTES,
  ...PLAY_ROUTES,
};

/** The buttons that belong to no one command. A move looks up a language only if it needs one. */
export const ROUTES: Routes<Services> = Object.fromEntries(
  Object.entries(SHARED_ROUTES).map(([route, handler]) => [
    route,
    route === MOVE_ROUTE ? handler : inChosenLanguage(handler),
  ]),
);
