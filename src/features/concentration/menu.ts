import type { APITextDisplayComponent } from "discord-api-types/v10";
import { ROWS_A_BATCH, readInBatches, runInBatches } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { concentration } from "../../games/concentration/index.ts";
import { GUEST_KEY, type ScoreTable } from "../../games/concentration/scores.ts";
import {
  instructionsPage,
  menu,
  nameQuestion,
  nameRefusal,
  scoresPage,
  titlePage,
} from "../../games/concentration/screens.ts";
import { checkName, nameKey, shortenName } from "../../lib/names.ts";
import { attachedFile, text } from "../../ui/blocks.ts";
import { ask, deferred, privateMessage, type Reply } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { showOn } from "../boards/replies.ts";
import { notBlocked } from "../results/blocks.ts";
import { findPlace, namesOn } from "../results/ranks.ts";
import {
  addUnnamed,
  claimName,
  findName,
  findNameHolders,
  isGuest,
  namedTable,
  renameResults,
} from "../results/typed-names.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { GameHandler, Invocation } from "../solo/game-command.ts";
import { showMenu, startSolo, unfinishedOffer } from "../solo/start.ts";
import { type SavedLine, toSortKey, writeLines, writeScoreFiles } from "./score-file/write.ts";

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

const PLAYERS_SHOWN = 20;

/** In the leaderboard's order and with its ranks, and then those with no best. */
export async function scoreTable(db: Db, scope: string, viewer: string): Promise<ScoreTable> {
  const shown = lines(db, scope).where(notBlocked("bests.player", scope));
  const rows = await shown
    .orderBy("sort", (order) => order.asc().nullsLast())
    .orderBy("at")
    .orderBy("bests.player")
    .limit(PLAYERS_SHOWN)
    .execute();
  const names = await namesOn(db, namedTable(scope), [...rows.map(({ player }) => player), viewer]);
  const top = rows.map((row) => ({
    ...row,
    name: names.get(row.player) ?? row.name,
    isGuest: isGuest(row.player),
    rank: row.best === null ? undefined : rows.findIndex(({ best }) => best === row.best) + 1,
  }));
  if (top.some((line) => line.player === viewer)) return { top };
  const own = await shown.where("bests.player", "=", viewer).executeTakeFirst();
  const place = own && (await findPlace(db, namedTable(scope), viewer));
  return {
    top,
    own: own && { ...own, name: names.get(viewer) ?? own.name, isGuest: false, rank: place?.rank },
  };
}

/** One batch of the whole table. It goes by player, since a new best would move a line past the reader. */
async function linesAfter(
  db: Db,
  scope: string,
  withBlocked: boolean,
  last?: SavedLine,
): Promise<SavedLine[]> {
  const rows = await lines(db, scope)
    .select(["at", "file_key"])
    .$if(!withBlocked, (query) => query.where(notBlocked("bests.player", scope)))
    .where("bests.player", ">", last?.player ?? "")
    .orderBy("bests.player")
    .limit(ROWS_A_BATCH)
    .execute();
  return rows.map(({ file_key, ...line }) => ({ ...line, key: file_key ?? GUEST_KEY }));
}

function lines(db: Db, scope: string) {
  const { game, variant } = namedTable(scope);
  return db
    .selectFrom("bests")
    .leftJoin("names", (join) =>
      join.onRef("names.scope", "=", "bests.scope").onRef("names.player", "=", "bests.player"),
    )
    .select(["bests.player", "best", "latest", "played"])
    .select((row) => row.fn.coalesce("names.name", "bests.name").as("name"))
    .where((row) => row.and({ "bests.scope": scope, game, variant }));
}

async function countBlocked(db: Db, scope: string): Promise<number> {
  const rows = await lines(db, scope)
    .where(
      "bests.player",
      "in",
      db.selectFrom("blocks").select("player").where("scope", "=", scope),
    )
    .execute();
  return rows.length;
}

/** A manager's copy holds blocked members too, so that a reset and an import do not lose them. */
export function saveScores({ t, scope, managesServer }: Request, { store, worker }: App): Reply {
  return deferred(async () => {
    const written: string[] = [];
    const keys = await readInBatches<SavedLine>(
      (last) => linesAfter(store.db, scope, managesServer, last),
      (rows) => {
        written.push(...writeLines(rows));
        return rows.map(toSortKey);
      },
    );
    if (keys.length === 0) return { blocks: [text(t("concentration.scores.none"))] };
    const order = await worker.run("sortScoreLines", keys);
    const files = await writeScoreFiles(written, order);
    const [count, total] = [order.length, written.length];
    const blocked = await countBlocked(store.db, scope);
    const note = text(
      t("scoreFile.saved", { count, files: files.length }),
      blocked > 0 && t(managesServer ? "scoreFile.withBlocked" : "scoreFile.withoutBlocked"),
      total > count && t("scoreFile.leftOut", { count: total - count }),
    );
    return { blocks: [note, ...files.map(({ name }) => attachedFile(name))], files };
  });
}
