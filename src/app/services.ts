import type { ClickHandler, Command, Routes } from "../discord/command.ts";
import type { App } from "../features/app.ts";
import { BOARD_ROUTES } from "../features/boards/routes.ts";
import { MATCH_ROUTES } from "../features/duel/routes.ts";
import { refreshName } from "../features/results/members.ts";
import { REVIEW_ROUTES } from "../features/review/routes.ts";
import { noticeMissingRole } from "../features/server/role.ts";
import { applyChosenLanguages } from "../features/settings/language.ts";
import { SAVES_ROUTES } from "../features/solo/load.ts";
import { PLAY_ROUTES } from "../features/solo/play.ts";
import { MOVE_ROUTE } from "../ui/custom-id.ts";

/** A handler that first learns which languages were chosen. A failure to do so stops nothing. */
const inChosenLanguage =
  (handler: ClickHandler<App>): ClickHandler<App> =>
  async (request, services, args) => {
    await applyChosenLanguages(request, services.store.db).catch(() => {});
    return handler(request, services, args);
  };

/** Every command speaks the chosen language, and keeps the caller's name on the tables up to date. */
export function personalised({ click, ...command }: Command<App>): Command<App> {
  return {
    ...command,
    click: click && inChosenLanguage(click),
    async run(request, services) {
      const { store } = services;
      await Promise.allSettled([
        applyChosenLanguages(request, store.db),
        refreshName(store, request),
        noticeMissingRole(request, services),
      ]);
      return command.run(request, services);
    },
  };
}

const SHARED_ROUTES: Routes<App> = {
  ...BOARD_ROUTES,
  ...SAVES_ROUTES,
  ...MATCH_ROUTES,
  ...REVIEW_ROUTES,
  ...PLAY_ROUTES,
};

/** The buttons that belong to no one command. A move looks up a language only if it needs one. */
export const ROUTES: Routes<App> = Object.fromEntries(
  Object.entries(SHARED_ROUTES).map(([route, handler]) => [
    route,
    route === MOVE_ROUTE ? handler : inChosenLanguage(handler),
  ]),
);
