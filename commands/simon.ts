import { ApplicationCommandOptionType } from "discord-api-types/v10";
import { choiceOption } from "../src/discord/command.ts";
import { gameCommand } from "../src/features/solo/game-command.ts";
import { simon } from "../src/games/simon/index.ts";

export const SIMON_STYLES = { lights: "simon.option.lights", strip: "simon.option.strip" } as const;

export const simonCommand = gameCommand({
  game: simon,
  options: (t) => [
    choiceOption(t, "style", "simon.option.style", SIMON_STYLES),
    {
      type: ApplicationCommandOptionType.Boolean,
      name: "sound",
      description: t("simon.option.sound"),
    },
  ],
});
