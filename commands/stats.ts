import { ApplicationCommandOptionType } from "discord-api-types/v10";
import type { Command } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { showStats } from "../src/features/rankings/stats.ts";

export const statsCommand: Command<App> = {
  name: "stats",
  description: (t) => t("stats.description"),
  options: (t) => [
    {
      type: ApplicationCommandOptionType.User,
      name: "player",
      description: t("stats.option.player"),
    },
  ],
  run: showStats,
};
