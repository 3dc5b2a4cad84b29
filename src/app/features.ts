import type { ClickHandler, Command, Routes } from "../discord/command.ts";
import type { App } from "../features/app.ts";
import { boardsFeature } from "../features/boards/index.ts";
import { concentrationFeature } from "../features/concentration/index.ts";
import { dailyFeature } from "../features/daily/index.ts";
import { duelFeature } from "../features/duel/index.ts";
import type { Feature } from "../features/feature.ts";
import { journeyFeature } from "../features/journey/index.ts";
import { leagueFeature } from "../features/league/index.ts";
import { partyFeature } from "../features/party/index.ts";
import { privacyFeature } from "../features/privacy/index.ts";
import { relayFeature } from "../features/relay/index.ts";
import { resultsFeature } from "../features/results/index.ts";
import { refreshName } from "../features/results/members.ts";
import { reviewFeature } from "../features/review/index.ts";
import { roundsFeature } from "../features/rounds/index.ts";
import { serverFeature } from "../features/server/index.ts";
import { noticeMissingRole } from "../features/server/role.ts";
import { settingsFeature } from "../features/settings/index.ts";
import { applyChosenLanguages } from "../features/settings/language.ts";
import { soloFeature } from "../features/solo/index.ts";
import { MOVE_ROUTE } from "../ui/custom-id.ts";

/** Every feature. A deletion takes their tables in this order. */
export const FEATURES: readonly Feature[] = [
  resultsFeature,
  settingsFeature,
  reviewFeature,
  boardsFeature,
  leagueFeature,
  dailyFeature,
  journeyFeature,
  roundsFeature,
  duelFeature,
  partyFeature,
  relayFeature,
  soloFeature,
  concentrationFeature,
  serverFeature,
  privacyFeature,
];

export const MODES = FEATURES.flatMap(({ modes = [] }) => modes);
export const TABLES = FEATURES.flatMap(({ tables = [] }) => tables);

/** A handler that first learns which languages were chosen. A failure to do so stops nothing. */
const inChosenLanguage =
  (handler: ClickHandler<App>): ClickHandler<App> =>
  async (request, app, args) => {
    await applyChosenLanguages(request, app.store.db).catch(() => {});
    return handler(request, app, args);
  };

/** Every command speaks the chosen language, and keeps the caller's name on the tables up to date. */
export function personalised({ click, ...command }: Command<App>): Command<App> {
  return {
    ...command,
    click: click && inChosenLanguage(click),
    async run(request, app) {
      const { store } = app;
      await Promise.allSettled([
        applyChosenLanguages(request, store.db),
        refreshName(store, request),
        noticeMissingRole(request, app),
      ]);
      return command.run(request, app);
    },
  };
}

/** The buttons that belong to no one command. A move looks up a language only if it needs one. */
export const ROUTES: Routes<App> = Object.fromEntries(
  FEATURES.flatMap(({ routes = {} }) => Object.entries(routes)).map(([route, handler]) => [
    route,
    route === MOVE_ROUTE ? handler : inChosenLanguage(handler),
  ]),
);
