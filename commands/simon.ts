import { ApplicationCommandOptionType } from "discord.js";
import { choiceOption } from "../src/adapters/discord/command.ts";
import { gameCommand } from "../src/engine/game-command.ts";
import { simon } from "../src/games/simon/index.ts";

export const SIMON_STYLES = {
  lights: "Lights: one pad at a time",
  strip: "Strip: all on one line, good for screen readers",
};

export const simonCommand = gameCommand({
  game: simon,
  options: [
    choiceOption("style", "How the sequence is shown", SIMON_STYLES),
    {
      type: ApplicationCommandOptionType.Boolean,
      name: "sound",
      description: "Play the notes in your voice channel (on unless you say False)",
    },
  ],
});
