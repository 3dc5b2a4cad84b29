import {
  type APIApplicationCommandSubcommandOption,
  ApplicationCommandOptionType,
} from "discord-api-types/v10";
import type { Command } from "../src/discord/command.ts";
import { gameOption } from "../src/discord/command.ts";
import type { App } from "../src/features/app.ts";
import { answerImport, IMPORT } from "../src/features/concentration/imports.ts";
import { previewImport } from "../src/features/concentration/preview.ts";
import {
  answerModeration,
  askToRemove,
  askToReset,
  REMOVE,
  SCORES,
  setBlocked,
  viewBlocked,
  whoIs,
} from "../src/features/server/moderation.ts";
import { MAX_NAME_UNITS } from "../src/lib/names.ts";
import { privateMessage, tell } from "../src/ui/reply.ts";

const { Subcommand, Attachment, User } = ApplicationCommandOptionType;

// Manage Server is checked each time. A server can open the command to anyone, and a role can be
// lost between a question and its answer.
export const scoresCommand: Command<App> = {
  name: SCORES,
  description: (t) => t("scores.description"),
  forManagers: true,
  options: (t, games) => [
    {
      type: Subcommand,
      name: "import",
      description: t("scores.import.description"),
      options: [
        { type: Attachment, name: "file", description: t("scores.import.file"), required: true },
      ],
    },
    {
      type: Subcommand,
      name: "remove",
      description: t("scores.remove.description"),
      options: [
        { type: User, name: "member", description: t("scores.remove.member") },
        {
          type: ApplicationCommandOptionType.String,
          name: "guest",
          description: t("scores.remove.guest"),
          max_length: MAX_NAME_UNITS,
        },
        gameOption(t, games, "scores.remove.game"),
      ],
    },
    ...(["block", "unblock"] as const).map(
      (name): APIApplicationCommandSubcommandOption => ({
        type: Subcommand,
        name,
        description: t(
          name === "block" ? "scores.block.description" : "scores.unblock.description",
        ),
        options: [
          { type: User, name: "member", description: t("scores.block.member"), required: true },
        ],
      }),
    ),
    { type: Subcommand, name: "blocked", description: t("scores.blocked.description") },
    {
      type: Subcommand,
      name: "whois",
      description: t("scores.whois.description"),
      options: [
        {
          type: ApplicationCommandOptionType.String,
          name: "name",
          description: t("scores.whois.name"),
          required: true,
          max_length: MAX_NAME_UNITS,
        },
      ],
    },
    { type: Subcommand, name: "reset", description: t("scores.reset.description") },
  ],

  run(request, app) {
    const { t, options } = request;
    if (!request.managesServer) return tell(t("scores.managersOnly"));
    if (options.subcommand === "import") return previewImport(request, app);
    if (options.subcommand === REMOVE) return askToRemove(request, app);
    if (options.subcommand === "block") return setBlocked(request, app, true);
    if (options.subcommand === "unblock") return setBlocked(request, app, false);
    if (options.subcommand === "whois") return whoIs(request, app);
    if (options.subcommand === "blocked") return viewBlocked(request, app).then(privateMessage);
    return options.subcommand === "reset" ? askToReset(request, app) : undefined;
  },

  click(request, app, args) {
    if (!request.managesServer) return tell(request.t("scores.managersOnly"));
    return args[0] === IMPORT
      ? answerImport(request, app, args.slice(1))
      : answerModeration(request, app, args);
  },
};
