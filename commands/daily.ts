import type { Command } from "../src/discord/command.ts";
import { choiceOption, gameOption } from "../src/discord/command.ts";
import { noteVisit, playDaily, showToday } from "../src/features/daily/daily.ts";
import { DAILY, PLAY, SHARE, TODAY } from "../src/features/daily/keys.ts";
import type { ShareDeps } from "../src/features/daily/share.ts";
import { shareDay } from "../src/features/daily/share.ts";
import { SIMON_STYLES } from "./simon.ts";

export const dailyCommand: Command<ShareDeps> = {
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
    if (action === SHARE) return shareDay(request, deps, detail);
    if (action !== TODAY && (!game || action !== PLAY)) return undefined;
    await noteVisit(request, deps);
    return game ? playDaily(request, deps, game, detail) : showToday(request, deps);
  },
};
