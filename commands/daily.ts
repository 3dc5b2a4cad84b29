import type { Command } from "../src/discord/command.ts";
import { choiceOption, gameOption } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { DAILY, parseButton } from "../src/features/daily/buttons.ts";
import { playDaily, practiseDaily, showPast, showToday } from "../src/features/daily/daily.ts";
import { shareDay } from "../src/features/daily/share.ts";
import { SIMON_STYLES } from "./simon.ts";

export const dailyCommand: Command<App> = {
  name: DAILY,
  description: (t) => t("daily.description"),
  options: (t, games) => [
    gameOption(t, games, "daily.option.game"),
    choiceOption(t, "style", "daily.option.style", SIMON_STYLES),
  ],

  run(request, app) {
    const { options } = request;
    const game = app.games.find(({ id }) => id === options.game);
    return game
      ? playDaily(request, app, game, options.style)
      : showToday(request, app, options.style);
  },

  async click(request, app, parts) {
    const pressed = parseButton(app.games, parts, request.values);
    switch (pressed?.action) {
      case "today":
        return showToday(request, app);
      case "play":
        return playDaily(request, app, pressed.game, pressed.style);
      case "past":
        return showPast(request, app, pressed.day);
      case "practise":
        return practiseDaily(request, app, pressed.game, pressed.day);
      case "share":
        return shareDay(request, app, pressed.day);
      default:
        return undefined;
    }
  },
};
