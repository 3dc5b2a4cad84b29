import type { Command } from "../src/adapters/discord/command.ts";
import { gameOption } from "../src/adapters/discord/command.ts";
import { blurb } from "../src/features/game-command/game-command.ts";
import type { Game } from "../src/games/game.ts";
import { text } from "../src/ui/blocks.ts";
import { privateMessage } from "../src/ui/reply.ts";
import type { Translator } from "../src/ui/translator.ts";

export const helpCommand: Command<{ games: readonly Game[] }> = {
  name: "help",
  description: (t) => t("help.description"),
  options: (t, games) => [gameOption(t, games, "help.option.game")],

  run({ t, options }, { games }) {
    const game = games.find(({ id }) => id === options.game);
    const page = game ? [`## ${t(game.title)}: /${game.id}`, t(game.help)] : overview(t, games);
    return privateMessage([text(...page, `-# ${t("help.everyGame")}`)]);
  },
};

function overview(t: Translator, games: readonly Game[]): string[] {
  return [
    "## Tiletone",
    ...games.map((game) => `- **/${game.id}** · ${blurb(t, game)}`),
    t("help.more"),
    t("help.waitForTick"),
  ];
}
