import { type Command, gameOption } from "../src/discord/command.ts";
import type { Request } from "../src/discord/request.ts";
import type { App } from "../src/features/app.ts";
import { HELP, HELP_SCREEN_ID, openId, PLAY_SCREEN_ID } from "../src/features/boards/links.ts";
import { showOn } from "../src/features/boards/replies.ts";
import { readPreferences } from "../src/features/settings/preferences.ts";
import { nameGame } from "../src/features/solo/play.ts";
import type { Example, Game } from "../src/games/game.ts";
import { type Art, UNICODE_ART } from "../src/ui/art.ts";
import {
  type Block,
  type Button,
  button,
  card,
  GOLD,
  row,
  section,
  text,
} from "../src/ui/blocks.ts";
import { customId } from "../src/ui/custom-id.ts";
import type { Reply } from "../src/ui/reply.ts";

/** A game's first page, which has the pictures. Its full rules are the page with no name. */
const LESSON = "lesson";
const COMMANDS = "commands";

export const helpCommand: Command<App> = {
  name: HELP,
  description: (t) => t("help.description"),
  options: (t, games) => [gameOption(t, games, "help.option.game")],
  run: (request, app) => showHelp(request, app, request.options.game, LESSON),
  click: (request, app, [gameId, page]) => showHelp(request, app, gameId, page),
};

async function showHelp(
  request: Request,
  app: App,
  gameId?: string,
  page?: string,
): Promise<Reply> {
  const { plain } = await readPreferences(app.store.db, request.player.id);
  const findArt = (game: Game): Art => (plain ? UNICODE_ART : app.art.artFor(game.art));
  const show = (blocks: Block[]): Reply => showOn(request.target(true), blocks);
  const game = app.games.find(({ id }) => id === gameId);
  if (game) return show(gamePage(request, game, findArt(game), page === LESSON));
  if (page === COMMANDS) return show(commandsPage(request, app.games));
  return show(overview(request, app, findArt));
}

const draw = (art: Art, { pieces }: Example): string =>
  pieces.map((piece) => art.inText(piece)).join(" ");

const playButton = ({ t }: Request, id = PLAY_SCREEN_ID): Button =>
  button(id, { label: t("common.play"), colour: "blue" });

const backButton = ({ t }: Request, id = HELP_SCREEN_ID): Button =>
  button(id, { label: t("common.back") });

function overview(request: Request, app: App, findArt: (game: Game) => Art): Block[] {
  const { t, managesServer } = request;
  const entries = app.games.map((game) => {
    const art = findArt(game);
    return section(
      text(nameGame(t, art, app, game), game.lesson && draw(art, game.lesson.examples[1])),
      button(customId(HELP, game.id, LESSON), { label: t("help.button.rules") }),
    );
  });
  return [
    text(`### ${t("help.description")}`),
    ...entries,
    text(`-# ${t("help.waitForTick")}`),
    ...(managesServer ? [text(t("help.managers"))] : []),
    row(
      playButton(request),
      button(customId(HELP, "", COMMANDS), { label: t("help.button.commands") }),
    ),
  ];
}

function commandsPage(request: Request, games: readonly Game[]): Block[] {
  const { t } = request;
  return [
    text(
      `### ${t("help.button.commands")}`,
      t("help.overview"),
      ...games.map(({ id, title }) => `**/${id}** · ${t(title)}`),
      ...games.map(({ id, relay }) => relay && `**/${id} mode:relay** · ${t("relay.slot")}`),
      `-# ${t("help.everyGame")}`,
    ),
    row(playButton(request), backButton(request)),
  ];
}

function gamePage(request: Request, game: Game, art: Art, wantsLesson: boolean): Block[] {
  const { t, player } = request;
  const { lesson } = game;
  const heading = `### ${art.inText(game.icon)} ${t(game.title)} · /${game.id}`;
  const play = playButton(request, openId(game, player.id));
  if (!lesson || !wantsLesson) {
    const back = backButton(request, lesson && customId(HELP, game.id, LESSON));
    return [text(heading, t(game.help)), row(play, back)];
  }
  const examples = lesson.examples.map((it) => text(`## ${draw(art, it)}`, t(it.caption)));
  const more = button(customId(HELP, game.id), { label: t("help.button.more") });
  return [card(GOLD, text(heading), ...examples), row(play, more, backButton(request))];
}
