import type { Command } from "../src/discord/command.ts";
import { gameOption } from "../src/discord/command.ts";
import type { Request } from "../src/discord/request.ts";
import type { App } from "../src/features/app.ts";
import { openId, PLAY_SCREEN_ID } from "../src/features/boards/links.ts";
import { showOn } from "../src/features/boards/replies.ts";
import { chooseArt } from "../src/features/settings/look.ts";
import type { Game } from "../src/games/game.ts";
import type { Art } from "../src/ui/art.ts";
import type { Block } from "../src/ui/blocks.ts";
import { button, row, rows, text } from "../src/ui/blocks.ts";
import { customId } from "../src/ui/custom-id.ts";
import type { Reply } from "../src/ui/reply.ts";
import type { Translator } from "../src/ui/translator.ts";

const HELP = "help";

export const helpCommand: Command<App> = {
  name: HELP,
  description: (t) => t("help.description"),
  options: (t, games) => [gameOption(t, games, "help.option.game")],
  run: (request, app) => showHelp(request, app, request.options.game),
  click: (request, app, [gameId]) => showHelp(request, app, gameId),
};

async function showHelp(request: Request, app: App, gameId?: string): Promise<Reply> {
  const game = app.games.find(({ id }) => id === gameId);
  const page = game
    ? rulesPage(request, game)
    : overview(request.t, await chooseArt(request, app), app.games);
  return showOn(request.target(true), page);
}

function overview(t: Translator, art: Art, games: readonly Game[]): Block[] {
  const commands = t.anyOf(games.map(({ id }) => `/${id}`));
  const rules = games.map((game) =>
    button(customId(HELP, game.id), { ...art.onButton(game.icon), label: t(game.title) }),
  );
  return [
    text(
      "## Tiletone",
      t("help.overview"),
      `-# ${t("help.games", { commands })}`,
      `-# ${t("help.waitForTick")}`,
    ),
    row(button(PLAY_SCREEN_ID, { label: t("common.play"), colour: "blue" })),
    text(`**${t("help.pickGame")}**`),
    ...rows(rules, 2),
  ];
}

function rulesPage({ t, player }: Request, game: Game): Block[] {
  return [
    text(`## ${t(game.title)}: /${game.id}`, t(game.help), `-# ${t("help.everyGame")}`),
    row(
      button(openId(game, player.id), { label: t("common.play"), colour: "blue" }),
      button(customId(HELP, ""), { label: t("common.back") }),
    ),
  ];
}
