import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { newId } from "../../engine/session.ts";
import type { Game, Player } from "../../games/game.ts";
import { dayIn } from "../../lib/calendar.ts";
import { checkName, nameKey } from "../../lib/names.ts";
import type { Block, Button } from "../../ui/blocks.ts";
import { button, row, selects, text } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import { ask, privateMessage, update } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { MessageKey, Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { savesId } from "../boards/links.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { Save } from "./saves.ts";
import { dropSave, holdsSameMoment, listSaves, putSave, saveName, withoutCopies } from "./saves.ts";
import type { SoloSignal } from "./session.ts";

const MAX_NAMED_SAVES = 25;
const MAX_NAME_CHARACTERS = 32;

/** Asks for a name, and then copies the save under it. */
export const nameSave: SavesHandler = async (request, app, game, [sourceId = ""]) => {
  const { typed, t } = request;
  if (typed === undefined) {
    return ask(request.customId, {
      title: msg("saves.name"),
      label: msg("saves.form.label"),
      description: msg("saves.form.description", { max: MAX_NAME_CHARACTERS }),
      maxLength: MAX_NAME_CHARACTERS,
    });
  }
  const checked = checkName(typed, MAX_NAME_CHARACTERS);
  if ("name" in checked) return privateMessage(await copy(request, app, game, sourceId, checked));
  return privateMessage([
    text(t("name.fault", checked)),
    row(askAgain(request, game, sourceId, "common.tryAgain")),
  ]);
};

export const replaceSave: SavesHandler = async (request, app, game, [sourceId = "", oldId = ""]) =>
  update(await copy(request, app, game, sourceId, { replacing: oldId }));

/** Lists the saves to delete from, after deleting any that was picked. */
export const manageSaves: SavesHandler = async (request, app, game, [, sourceId]) => {
  const { player, values, t } = request;
  const isDeleting = values.length > 0;
  if (isDeleting) await deleteSave(app, game, player, values[0]);
  const saves = withoutCopies(await listSaves(app.store.db, player.id, game.id));
  const left = t(saves.length > 0 ? "saves.pickToDelete" : "saves.noneLeft");
  const line = isDeleting ? `${t("saves.deleted")} ${left}` : left;
  const blocks = deletionList(
    request,
    await saveWords(request, app.store.db, game),
    saves,
    line,
    sourceId,
  );
  return isDeleting ? update(blocks) : privateMessage(blocks);
};

/** The last named copy of a save takes the unnamed one with it, which the lists have not shown. */
async function deleteSave(
  { store, sessions, clock }: App,
  game: Game,
  player: Player,
  id?: string,
): Promise<void> {
  const deleted = await store.transact(async (db) => {
    const saves = await listSaves(db, player.id, game.id);
    const picked = saves.find((save) => save.id === id);
    if (!picked) return [];
    const copies = saves.filter((save) => holdsSameMoment(save, picked));
    const hasOtherName = copies.some((save) => save !== picked && save.kind === "named");
    const dropped = hasOtherName ? [picked] : copies;
    for (const save of dropped) await dropSave(db, game, player, save, clock.now());
    return dropped;
  });
  for (const save of deleted) {
    const open = await sessions.find("run", save.run);
    const signal: SoloSignal = { deletedSave: save.id };
    if (open) await sessions.dispatch(open.id, { type: "signal", signal });
  }
}

/** Copies a save under a new name, or over the named save that the player agreed to replace. */
function copy(
  request: Request,
  { store, clock }: App,
  game: Game,
  sourceId: string,
  { name: newName, replacing }: { name?: string; replacing?: string },
): Promise<Block[]> {
  const { t, player } = request;
  return store.transact(async (db) => {
    const saves = await listSaves(db, player.id, game.id);
    const source = saves.find(({ id }) => id === sourceId);
    const name = newName ?? saves.find(({ id }) => id === replacing)?.name;
    if (!source || name === undefined) return [text(t("saves.sourceGone"))];

    const key = `named:${nameKey(name)}`;
    const named = saves.filter(({ kind }) => kind === "named");
    const namesake = named.find((save) => save.key === key);
    const words = await saveWords(request, db, game);
    if (namesake && namesake.id !== replacing)
      return replaceQuestion(request, words, source, namesake);
    if (!namesake && named.length >= MAX_NAMED_SAVES) {
      return deletionList(
        request,
        words,
        named,
        t("saves.full", { max: MAX_NAMED_SAVES }),
        sourceId,
      );
    }
    if (namesake) await dropSave(db, game, player, namesake, clock.now());
    await putSave(db, { ...source, id: newId(), kind: "named", name, key, at: clock.now() });
    return [text(t("saves.named", { name: plain(name) }))];
  });
}

function replaceQuestion(request: Request, words: SaveWords, source: Save, old: Save): Block[] {
  const { t, game } = words;
  const replace = savesId("replace", game.id, old.player, source.id, old.id);
  return [
    text(t("saves.askReplace", { name: plain(old.name) }), `-# ${describeSave(words, old)}`),
    row(
      button(replace, { label: t("saves.replace"), colour: "red", guarded: true }),
      askAgain(request, game, source.id, "saves.anotherName"),
    ),
  ];
}

/** `sourceId` is the save that cannot be named until there is room. */
function deletionList(
  request: Request,
  words: SaveWords,
  saves: readonly Save[],
  line: string,
  sourceId?: string,
): Block[] {
  const { game } = words;
  const id = (index: number) =>
    savesId("list", game.id, request.player.id, String(index), sourceId ?? "");
  const others = saves.filter((save) => save.id !== sourceId).slice(0, MAX_LISTED);
  return [
    text(line),
    ...saveSelects(words, others, "saves.delete", id),
    ...(sourceId ? [row(askAgain(request, game, sourceId, "saves.name"))] : []),
  ];
}

function askAgain({ t, player }: Request, game: Game, sourceId: string, label: MessageKey): Button {
  return button(savesId("name", game.id, player.id, sourceId), { label: t(label), colour: "blue" });
}

/** A message holds only so many selects. */
export const MAX_LISTED = 100;

/** `ids` is the rest of the button's `custom_id`. It only ever runs for the saves' owner. */
export type SavesHandler = (
  request: Request,
  app: App,
  game: Game,
  ids: string[],
) => Promise<Reply>;

/** What it takes to describe a game's saves to one player. */
export interface SaveWords {
  t: Translator;
  game: Game;
  /** A select cannot show a date in its reader's own time zone, so the server's has to do. */
  zone: string;
}

export async function saveWords({ t, scope }: Request, db: Db, game: Game): Promise<SaveWords> {
  return { t, game, zone: (await readSettings(db, scope)).zone };
}

export function describeSave({ t, game, zone }: SaveWords, save: Save): string {
  const summary = game.saves && t(game.saves.describe(save.state));
  return [summary, t.day(dayIn(zone, save.at)), !save.ranked && t("saves.practice")]
    .filter(Boolean)
    .join(" · ");
}

export function saveSelects(
  words: SaveWords,
  saves: readonly Save[],
  placeholder: MessageKey,
  customId: (index: number) => string,
): Block[] {
  const { t } = words;
  const options = saves.map((save) => ({
    label: saveName(t, save),
    value: save.id,
    description: describeSave(words, save),
  }));
  return selects(customId, t(placeholder), options);
}
