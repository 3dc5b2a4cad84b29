import { ApplicationCommandOptionType } from "discord-api-types/v10";
import type { Command } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { STATS, showGameStats, showStats } from "../src/features/rankings/stats.ts";

export const statsCommand: Command<App> = {
  name: STATS,
  description: (t) => t("stats.description"),
  options: (t) => [
    {
      type: ApplicationCommandOptionType.User,
      name: "player",
      description: t("stats.option.player"),
    },
  ],
  run: showStats,
  click: (request, app, [player = ""]) => showGameStats(request, app, player),
};
