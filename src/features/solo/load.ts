import type { Routes } from "../../discord/command.ts";
import type { Draft } from "../../engine/session.ts";
import { button, row, text } from "../../ui/blocks.ts";
import { privateMessage, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { type MessageKey, msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { SAVES_ROUTE, savesId } from "../boards/links.ts";
import { refuseStranger, showOn } from "../boards/replies.ts";
import { soloTarget, withOwnLook } from "../settings/preferences.ts";
import type { SavesHandler } from "./naming.ts";
import {
  describeSave,
  MAX_LISTED,
  manageSaves,
  nameSave,
  replaceSave,
  saveSelects,
  saveWords,
} from "./naming.ts";
import {
  dropOldSaves,
  findSave,
  keepScore,
  listSaves,
  MAX_UNNAMED_SAVES,
  saveName,
  withoutCopies,
} from "./saves.ts";
import { SOLO, type SoloData, soloKey } from "./session.ts";

const PUBLIC = "public";

/** Load opens a private list, with the last save one press away. Nothing changes until one is picked. */
export const showSaves: SavesHandler = async (request, app, game) => {
  const { t, player } = request;
  const saves = withoutCopies(await listSaves(app.store.db, player.id, game.id));
  const words = await saveWords(request, app.store.db, game);
  const last = saves.find(({ kind }) => kind !== "recovered") ?? saves[0];
  if (!last) return tell(t("saves.none"));

  // The board will be as public as the message on which Load was pressed.
  const openId = (which: string): string =>
    savesId("open", game.id, player.id, request.messageIsPrivate ? "private" : PUBLIC, which);
  const others = saves.filter((save) => save !== last);
  const namedFirst = [
    ...others.filter(({ kind }) => kind === "named"),
    ...others.filter(({ kind }) => kind !== "named"),
  ];
  return privateMessage([
    text(
      `### ${t("saves.heading")}`,
      `**${plain(saveName(t, last))}** · ${describeSave(words, last)}`,
    ),
    row(
      button(openId(last.id), { label: t("saves.loadLast"), colour: "blue" }),
      button(savesId("list", game.id, player.id), { label: t("saves.delete") }),
    ),
    ...saveSelects(words, namedFirst.slice(0, MAX_LISTED), "saves.loadAnother", (index) =>
      openId(String(index)),
    ),
    text(`-# ${t("saves.limit", { max: MAX_UNNAMED_SAVES })}`),
  ]);
};

/** Makes a save the player's solo game. A game that they have open is kept as a save too. */
export const openSave: SavesHandler = async (
  request,
  { sessions, store, clock },
  game,
  [visibility, buttonSave = ""],
) => {
  const { t, player } = request;
  const save = await findSave(store.db, request.values[0] ?? buttonSave);
  if (save?.player !== player.id || save.game !== game.id) return tell(t("saves.gone"));

  const target = await withOwnLook(request, store.db, request.target(visibility !== PUBLIC));
  // The option records the player's own choice, so a board that is private by default has none.
  const isUsual =
    (await soloTarget(request, store.db, save.options)).address.private === target.address.private;
  const draft: Draft<SoloData> = {
    game: game.id,
    mode: SOLO,
    data: {
      practice: !save.ranked,
      save: save.id,
      autoSaveKey: save.kind === "auto" && save.ranked ? save.key : undefined,
    },
    key: soloKey(game, request),
    run: save.run,
    players: [player],
    options: isUsual ? save.options : { ...save.options, private: String(target.address.private) },
    home: save.home,
    recording: save.recording,
  };
  const notes = new Set<MessageKey>();
  const outcome = await sessions.start(draft, { state: save.state }, target, {
    replace({ run }) {
      if (run !== save.run) notes.add("saves.keptOpenGame");
      return { type: "suspend", notice: msg("board.replaced") };
    },
    async write(db) {
      // Another process may have played the run on, or deleted the save, since it was read.
      const saves = await listSaves(db, player.id, game.id);
      if (saves.find(({ id }) => id === save.id)?.ranked !== save.ranked)
        throw new Error("The save changed while it was being loaded");
      await dropOldSaves(db, game, player, save, clock.now());
      const ahead = save.ranked
        ? undefined
        : saves.find(({ run, ranked }) => run === save.run && ranked);
      if (!ahead) return;
      notes.add("saves.unranks");
      await keepScore(db, game, ahead, player, clock.now());
    },
  });
  if (outcome.type !== "board") return tell(t("router.notSaved"));
  // Others may see the board, so these lines name no save.
  const lines = [...notes].map((note) => `-# ${t(note)}`);
  return showOn(target, lines.length > 0 ? [...outcome.blocks, text(...lines)] : outcome.blocks);
};

const HANDLERS = new Map<string | undefined, SavesHandler>([
  ["open", openSave],
  ["name", nameSave],
  ["replace", replaceSave],
  ["list", manageSaves],
]);

/** The buttons of any game that has `saves`. */
export const SAVES_ROUTES: Routes<App> = {
  [SAVES_ROUTE]: (request, app, [name, gameId, owner, ...ids]) => {
    const game = app.games.find(({ id }) => id === gameId);
    if (!game?.saves) return undefined;
    // The list is private and changes nothing, so anyone who presses Load gets their own.
    if (name === "load") return showSaves(request, app, game, ids);
    return refuseStranger(request, game.id, owner) ?? HANDLERS.get(name)?.(request, app, game, ids);
  },
};
