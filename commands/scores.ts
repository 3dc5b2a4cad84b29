import {
  type APIApplicationCommandSubcommandOption,
  ApplicationCommandOptionType,
} from "discord.js";
import type { Command } from "../src/adapters/discord/command.ts";
import { removeScores } from "../src/features/scores/remove.ts";
import { answerReset, askToReset, SCORES } from "../src/features/scores/reset.ts";
import { importUpload } from "../src/features/scores/upload.ts";
import { MAX_NAME_UNITS } from "../src/lib/names.ts";

type Subcommand = Omit<APIApplicationCommandSubcommandOption, "type"> & Pick<Command, "run">;

// A server can open the command to anyone, and a role can be lost between a question and its answer.
const MANAGERS_ONLY = "You need the Manage Server permission to change the scores.";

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
  {
    name: "remove",
    description: "Remove one member's scores in every game, or one guest",
    options: [
      { type: ApplicationCommandOptionType.User, name: "member", description: "Whose scores go" },
      {
        type: ApplicationCommandOptionType.String,
        name: "guest",
        description: "The name of a guest from an imported file",
        max_length: MAX_NAME_UNITS,
      },
    ],
    run: removeScores,
  },
  { name: "reset", description: "Delete all of this server's scores", run: askToReset },
];

export const scoresCommand: Command = {
  name: SCORES,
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
    if (!interaction.managesServer) return interaction.tell(MANAGERS_ONLY);
    const chosen = SUBCOMMANDS.find(({ name }) => name === interaction.options.subcommand);
    return chosen?.run(interaction, app);
  },

  async click(interaction, app, [button]) {
    if (!interaction.managesServer) return interaction.tell(MANAGERS_ONLY);
    return answerReset(interaction, app, button);
  },
};
