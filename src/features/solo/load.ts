import type { Db } from "../../db/schema.ts";
import type { Store } from "../../db/store.ts";
import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import type { Draft } from "../../engine/session.ts";
import type { Sessions } from "../../engine/sessions.ts";
import type { Save } from "../../engine/stored-json.ts";
import type { Game } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
import type { Clock } from "../../lib/clock.ts";
import { type Block, button, row, selects, text } from "../../ui/blocks.ts";
import { privateMessage, type Reply, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { type MessageKey, msg, type Translator } from "../../ui/translator.ts";
import { SAVES_ROUTE, savesId } from "../boards/links.ts";
import { refuseStranger, showOn } from "../boards/replies.ts";
import { withOwnLook } from "../settings/look.ts";
import { manageSaves, nameSave, replaceSave } from "./naming.ts";
import { findSave, listSaves } from "./saves.ts";
import { dropOldSaves, keepScore, MAX_UNNAMED_SAVES } from "./saving.ts";
import { SOLO, type SoloData, soloKey } from "./session.ts";

/** Release 0.1.0 kept any number of recovered saves, and a message holds only so many selects. */
export const MAX_LISTED = 100;

export interface SavesDeps {
  games: readonly Game[];
  sessions: Sessions<Db>;
  store: Store;
  clock: Clock;
}

/** `ids` is the rest of the button's `custom_id`. It only ever runs for the saves' owner. */
export type SavesHandler = (
  request: Request,
  deps: SavesDeps,
  game: Game,
  ids: string[],
) => Promise<Reply>;

export function nameOf(t: Translator, { kind, name }: Pick<Save, "kind" | "name">): string {
  return kind === "named" ? name : t(`saves.kind.${kind}`);
}

export function describeSave(t: Translator, game: Game, save: Save): string {
  const summary = game.saves && t(game.saves.describe(save.state));
  return [summary, t.day(dayOf(save.at)), !save.ranked && t("saves.practice")]
    .filter(Boolean)
    .join(" · ");
}

export function saveSelects(
  t: Translator,
  game: Game,
  saves: readonly Save[],
  placeholder: MessageKey,
  customId: (index: number) => string,
): Block[] {
  const options = saves.map((save) => ({
    label: nameOf(t, save),
    value: save.id,
    description: describeSave(t, game, save),
  }));
  return selects(customId, t(placeholder), options);
}

const PUBLIC = "public";

/** Load opens a private list, with the last save one press away. Nothing changes until one is picked. */
export const showSaves: SavesHandler = async (request, deps, game) => {
  const { t, player, values } = request;
  // Boards of release 0.1.0 have a select of saves under this route.
  if (values.length > 0)
    return openSave(request, deps, game, [request.messageIsPrivate ? "private" : PUBLIC]);
  const saves = await listSaves(deps.store.db, player.id, game.id);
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
      `**${plain(nameOf(t, last))}** · ${describeSave(t, game, last)}`,
    ),
    row(
      button(openId(last.id), { label: t("saves.loadLast"), colour: "blue" }),
      button(savesId("list", game.id, player.id), { label: t("saves.delete") }),
    ),
    ...saveSelects(t, game, namedFirst.slice(0, MAX_LISTED), "saves.loadAnother", (index) =>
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
    options: { ...save.options, private: String(target.address.private) },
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
export const SAVES_ROUTES: Routes<SavesDeps> = {
  [SAVES_ROUTE]: (request, deps, [name, gameId, owner, ...ids]) => {
    const game = deps.games.find(({ id }) => id === gameId);
    if (!game?.saves) return undefined;
    // The list is private and changes nothing, so anyone who presses Load gets their own.
    if (name === "load") return showSaves(request, deps, game, ids);
    return (
      refuseStranger(request, game.id, owner) ?? HANDLERS.get(name)?.(request, deps, game, ids)
    );
  },
};
