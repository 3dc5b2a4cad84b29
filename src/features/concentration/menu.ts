import type { APITextDisplayComponent } from "discord-api-types/v10";
import { runInBatches } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { concentration } from "../../games/concentration/index.ts";
import {
  instructionsPage,
  menu,
  nameQuestion,
  nameRefusal,
  scoresPage,
  titlePage,
} from "../../games/concentration/screens.ts";
import { checkName, nameKey, shortenName } from "../../lib/names.ts";
import type { Reply } from "../../ui/reply.ts";
import { ask, privateMessage } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { showOn } from "../boards/replies.ts";
import {
  addUnnamed,
  claimName,
  findName,
  findNameHolders,
  renameResults,
} from "../results/typed-names.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { GameHandler, Invocation } from "../solo/game-command.ts";
import { showMenu, startSolo, unfinishedOffer } from "../solo/start.ts";
import { scoreTable } from "./score-table.ts";

type MenuHandler = GameHandler;

/** The handler that the name form is submitted to. */
export const NAMED = "named";

export const showTitle: MenuHandler = (request, app, invocation) =>
  showPage(request, app, invocation, titlePage(request.t));

export const showInstructions: MenuHandler = (request, app, invocation) =>
  showPage(request, app, invocation, instructionsPage(request.t));

export const showScores: MenuHandler = async (request, app, invocation) => {
  const table = await scoreTable(app.store.db, request.scope, request.player.id);
  return showPage(request, app, invocation, scoresPage(request.t, table));
};

/** An unfinished game is brought up first, so that nobody is asked their name twice. */
export const play: MenuHandler = async (request, app, invocation) => {
  const offer = await unfinishedOffer(request, app, concentration, invocation.options);
  return offer.length > 0 ? showOn(request.target(), offer) : askName(request, app, invocation);
};

export const askName: MenuHandler = async (request, app, { links, ...start }) => {
  const { scope, player } = request;
  if ((await readSettings(app.store.db, scope)).discord_names) {
    const write = (db: Db): Promise<void> =>
      addUnnamed(db, { scope, player: player.id, name: player.name });
    return startSolo(request, app, concentration, { ...start, write });
  }
  const last = await findName(app.store.db, scope, player.id);
  return ask(links.to(NAMED), nameQuestion(last?.name ?? (shortenName(player.name) || undefined)));
};

export const startNamed: MenuHandler = async (request, app, { links, ...start }) => {
  const {
    t,
    scope,
    typed = "",
    player: { id },
  } = request;
  const checked = checkName(typed);
  if ("fault" in checked) return privateMessage(nameRefusal(t, links, msg("name.fault", checked)));
  const { name } = checked;
  const [holder] = await findNameHolders(app.store.db, scope, [nameKey(name)]);
  if (holder && holder.player !== id)
    return privateMessage(nameRefusal(t, links, msg("name.taken", { name: plain(name) })));
  // The name is claimed with the game, so a player who is offered an unfinished one keeps theirs.
  const write = (db: Db): Promise<void> => claimName(db, { scope, player: id, name });
  const reply = await startSolo(request, app, concentration, {
    ...start,
    player: { id, name },
    write,
  });
  if (holder?.name === name) return reply;
  // A long history takes a while to rename, so that waits until the game is on screen.
  const renaming = [renameResults(scope, id)];
  return { ...reply, followUp: () => runInBatches(app.store, renaming).then(() => undefined) };
};

/** Every page keeps the menu beneath it, so none needs a way back. */
function showPage(
  request: Request,
  app: App,
  { links, options }: Invocation,
  page: APITextDisplayComponent[],
): Promise<Reply> {
  return showMenu(request, app, concentration, options, menu(page, links, request.t));
}
