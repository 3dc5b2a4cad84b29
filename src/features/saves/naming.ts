import type { Interaction } from "../../adapters/discord/request.ts";
import { deleteSaves, listSaves, putSave } from "../../adapters/store/saves.ts";
import type { SaveRow } from "../../adapters/store/schema.ts";
import type { App } from "../../app.ts";
import { savesId } from "../../engine/links.ts";
import { newId, surfaceOf } from "../../engine/session.ts";
import type { Game } from "../../games/game.ts";
import { checkName, nameKey } from "../../lib/names.ts";
import { type Block, type Button, button, row, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import { describe, saveSelects } from "./list.ts";

const MAX_NAMED_SAVES = 25;
const MAX_NAME_CHARACTERS = 32;
const SOURCE_GONE = "That save has been replaced or deleted. Press Save again, then name it.";

export type SavesHandler = (
  interaction: Interaction,
  app: App,
  game: Game,
  ids: string[],
) => Promise<unknown>;

/** Asks for a name, and then copies the save under it. */
export const nameSave: SavesHandler = async (interaction, app, game, [sourceId = ""]) => {
  const { player, typed } = interaction;
  if (typed === undefined) {
    return interaction.ask(savesId("name", game.id, player.id, sourceId), {
      title: "Name this save",
      label: "Name",
      description: `1 to ${MAX_NAME_CHARACTERS} characters.`,
      maxLength: MAX_NAME_CHARACTERS,
    });
  }
  const checked = checkName(typed, MAX_NAME_CHARACTERS);
  const answer =
    "fault" in checked
      ? [text(`That name ${checked.fault}.`), row(askAgain(game, player.id, sourceId, "Try again"))]
      : await copy(app, game, player.id, sourceId, () => checked.name);
  return interaction.reply(answer, { private: true });
};

export const replaceSave: SavesHandler = async (interaction, app, game, [sourceId = "", oldId]) => {
  const nameOfOld = (saves: SaveRow[]) => saves.find(({ id }) => id === oldId)?.name;
  return interaction.update(
    await copy(app, game, interaction.player.id, sourceId, nameOfOld, oldId),
  );
};

/** Lists the saves to delete from, after deleting any that was picked. */
export const manageSaves: SavesHandler = async (interaction, { store }, game, [, sourceId]) => {
  const { player, values } = interaction;
  if (values.length > 0) await store.write((db) => deleteSaves(db, player.id, values));
  const saves = await listSaves(store.db, player.id, game.id);
  const left = saves.length > 0 ? "Pick a save to delete it for good." : "You have no saves.";
  const blocks = deletion(
    game,
    player.id,
    saves,
    `${values.length > 0 ? "Deleted. " : ""}${left}`,
    sourceId,
  );
  return values.length > 0
    ? surfaceOf(interaction).send(blocks)
    : interaction.reply(blocks, { private: true });
};

function copy(
  { sessions, store, clock }: App,
  game: Game,
  player: string,
  sourceId: string,
  nameAmong: (saves: SaveRow[]) => string | undefined,
  replacing?: string,
): Promise<Block[]> {
  const work = () =>
    store.transact(async (db) => {
      const saves = await listSaves(db, player, game.id);
      const source = saves.find(({ id }) => id === sourceId);
      const name = nameAmong(saves);
      if (!source || name === undefined) return [text(SOURCE_GONE)];

      const key = `named:${nameKey(name)}`;
      const named = saves.filter(({ kind }) => kind === "named");
      const namesake = named.find((save) => save.key === key);
      if (namesake && namesake.id !== replacing) return replaceQuestion(game, source, namesake);
      if (!namesake && named.length >= MAX_NAMED_SAVES) {
        const full = `You have ${MAX_NAMED_SAVES} named saves, which is the limit. This game is still saved. Delete one below, or reuse a name.`;
        return deletion(game, player, named, full, sourceId);
      }
      await putSave(db, { ...source, id: newId(), kind: "named", name, key, at: clock.now() });
      return [text(`💾 Saved as **${plain(name)}**.`)];
    });
  return sessions.oneAtATime(player, work);
}

function replaceQuestion(game: Game, source: SaveRow, old: SaveRow): Block[] {
  const replace = savesId("replace", game.id, old.player, source.id, old.id);
  return [
    text(`You have a save named **${plain(old.name)}**. Replace it?`, `-# ${describe(game, old)}`),
    row(
      button(replace, { label: "Replace", colour: "red" }),
      askAgain(game, old.player, source.id, "Another name"),
    ),
  ];
}

/** `sourceId` is the save that waits for room. */
function deletion(
  game: Game,
  player: string,
  saves: readonly SaveRow[],
  line: string,
  sourceId?: string,
): Block[] {
  const id = (index: number) => savesId("list", game.id, player, String(index), sourceId ?? "");
  const others = saves.filter((save) => save.id !== sourceId);
  return [
    text(line),
    ...saveSelects(game, others, "Delete a save", id),
    ...(sourceId ? [row(askAgain(game, player, sourceId, "Name this save"))] : []),
  ];
}

function askAgain(game: Game, player: string, sourceId: string, label: string): Button {
  return button(savesId("name", game.id, player, sourceId), { label, colour: "blue" });
}
