import type { Request } from "../../discord/request.ts";
import { newId } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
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
import type { Save } from "./saves.ts";
import { deleteSaves, findSave, listSaves, putSave, saveName } from "./saves.ts";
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
  if (isDeleting) await deleteSave(app, player.id, values[0] ?? "");
  const saves = await listSaves(app.store.db, player.id, game.id);
  const left = t(saves.length > 0 ? "saves.pickToDelete" : "saves.noneLeft");
  const line = isDeleting ? `${t("saves.deleted")} ${left}` : left;
  const blocks = deletionList(request, game, saves, line, sourceId);
  return isDeleting ? update(blocks) : privateMessage(blocks);
};

async function deleteSave({ store, sessions }: App, player: string, id: string): Promise<void> {
  const save = await findSave(store.db, id);
  await store.write((db) => deleteSaves(db, player, [id]));
  const open = save?.player === player && (await sessions.find("run", save.run));
  const signal: SoloSignal = { deletedSave: id };
  if (open) await sessions.dispatch(open.id, { type: "signal", signal });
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
    if (namesake && namesake.id !== replacing)
      return replaceQuestion(request, game, source, namesake);
    if (!namesake && named.length >= MAX_NAMED_SAVES) {
      return deletionList(
        request,
        game,
        named,
        t("saves.full", { max: MAX_NAMED_SAVES }),
        sourceId,
      );
    }
    await putSave(db, { ...source, id: newId(), kind: "named", name, key, at: clock.now() });
    return [text(t("saves.named", { name: plain(name) }))];
  });
}

function replaceQuestion(request: Request, game: Game, source: Save, old: Save): Block[] {
  const { t } = request;
  const replace = savesId("replace", game.id, old.player, source.id, old.id);
  return [
    text(t("saves.askReplace", { name: plain(old.name) }), `-# ${describeSave(t, game, old)}`),
    row(
      button(replace, { label: t("saves.replace"), colour: "red", guarded: true }),
      askAgain(request, game, source.id, "saves.anotherName"),
    ),
  ];
}

/** `sourceId` is the save that cannot be named until there is room. */
function deletionList(
  request: Request,
  game: Game,
  saves: readonly Save[],
  line: string,
  sourceId?: string,
): Block[] {
  const id = (index: number) =>
    savesId("list", game.id, request.player.id, String(index), sourceId ?? "");
  const others = saves.filter((save) => save.id !== sourceId).slice(0, MAX_LISTED);
  return [
    text(line),
    ...saveSelects(request.t, game, others, "saves.delete", id),
    ...(sourceId ? [row(askAgain(request, game, sourceId, "saves.name"))] : []),
  ];
}

function askAgain({ t, player }: Request, game: Game, sourceId: string, label: MessageKey): Button {
  return button(savesId("name", game.id, player.id, sourceId), { label: t(label), colour: "blue" });
}

/** Release 0.1.0 kept any number of recovered saves, and a message holds only so many selects. */
export const MAX_LISTED = 100;

/** `ids` is the rest of the button's `custom_id`. It only ever runs for the saves' owner. */
export type SavesHandler = (
  request: Request,
  app: App,
  game: Game,
  ids: string[],
) => Promise<Reply>;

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
    label: saveName(t, save),
    value: save.id,
    description: describeSave(t, game, save),
  }));
  return selects(customId, t(placeholder), options);
}
