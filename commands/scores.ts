import {
  type APIApplicationCommandSubcommandOption,
  ApplicationCommandOptionType,
} from "discord.js";
import type { Command } from "../src/discord/command.ts";
import { importUpload } from "../src/scores/upload.ts";

type Subcommand = Omit<APIApplicationCommandSubcommandOption, "type"> & Pick<Command, "run">;

const SUBCOMMANDS: readonly Subcommand[] = [
  {
    name: "import",
    description: "Load Concentration scores from a file",
    options: [
      {
        type: ApplicationCommandOptionType.Attachment,
        name: "file",
        description: "A file from Save scores, or lines of a name and a score",
        required: true,
      },
    ],
    run: importUpload,
  },
];

export const scoresCommand: Command = {
  name: "scores",
  description: "Manage this server's scores",
  forManagers: true,
  options: () =>
    SUBCOMMANDS.map(({ name, description, options }) => ({
      type: ApplicationCommandOptionType.Subcommand,
      name,
      description,
      options,
    })),

  async run(interaction, app) {
    // A server can open the command to anyone, so hiding it is not enough.
    if (!interaction.managesServer) {
      return interaction.tell("You need the Manage Server permission to change the scores.");
    }
    const chosen = SUBCOMMANDS.find(({ name }) => name === interaction.options.subcommand);
    return chosen?.run(interaction, app);
  },
};
