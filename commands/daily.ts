import type { Command } from "../src/discord/command.ts";
import { choiceOption, gameOption } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { noteVisit, playDaily, showToday } from "../src/features/daily/daily.ts";
import { DAILY, PLAY, SHARE, TODAY } from "../src/features/daily/keys.ts";
import { shareDay } from "../src/features/daily/share.ts";
import { SIMON_STYLES } from "./simon.ts";

export const dailyCommand: Command<App> = {
  name: DAILY,
  description: (t) => t("daily.description"),
  options: (t, games) => [
    gameOption(t, games, "daily.option.game"),
    choiceOption(t, "style", "daily.option.style", SIMON_STYLES),
  ],

  async run(request, app) {
    const { options } = request;
    const game = app.games.find(({ id }) => id === options.game);
    await noteVisit(request, app);
    return game
      ? playDaily(request, app, game, options.style)
      : showToday(request, app, options.style);
  },

  // These buttons name no player, so whoever presses one acts for themselves.
  async click(request, app, [action, gameId, detail = ""]) {
    const game = app.games.find(({ id }) => id === gameId);
    if (action === SHARE) return shareDay(request, app, detail);
    if (action !== TODAY && (!game || action !== PLAY)) return undefined;
    await noteVisit(request, app);
    return game ? playDaily(request, app, game, detail) : showToday(request, app);
  },
};
