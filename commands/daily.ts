import type { Command } from "../src/adapters/discord/command.ts";
import { choiceOption, gameOption } from "../src/adapters/discord/command.ts";
import type { DailyDeps } from "../src/features/daily/daily.ts";
import { noteVisit, playDaily, shareDaily, showToday } from "../src/features/daily/daily.ts";
import { DAILY, PLAY, SHARE } from "../src/features/daily/keys.ts";
import { SIMON_STYLES } from "./simon.ts";

export const dailyCommand: Command<DailyDeps> = {
  name: DAILY,
  description: (t) => t("daily.description"),
  options: (t, games) => [
    gameOption(t, games, "daily.option.game"),
    choiceOption(t, "style", "daily.option.style", SIMON_STYLES),
  ],

  async run(request, deps) {
    const { options } = request;
    const game = deps.games.find(({ id }) => id === options.game);
    await noteVisit(request, deps);
    return game
      ? playDaily(request, deps, game, options.style)
      : showToday(request, deps, options.style);
  },

  // These buttons name no player, so whoever presses one acts for themselves.
  async click(request, deps, [action, gameId, detail = ""]) {
    const game = deps.games.find(({ id }) => id === gameId);
    if (game && action === SHARE) return shareDaily(request, deps, game, detail);
    if (!game || action !== PLAY) return undefined;
    await noteVisit(request, deps);
    return playDaily(request, deps, game, detail);
  },
};
