import { recordResult } from "../../adapters/store/results.ts";
import { listSaves } from "../../adapters/store/saves.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Save } from "../../adapters/store/stored-json.ts";
import type { Draft } from "../../engine/session.ts";
import type { Game, Player } from "../../games/game.ts";
import { button, row, text } from "../../ui/blocks.ts";
import { tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg } from "../../ui/translator.ts";
import { savesId } from "../boards/links.ts";
import { showOn } from "../boards/replies.ts";
import { resultRow } from "../results/result.ts";
import type { SoloData } from "../solo/session.ts";
import { SOLO, soloKey } from "../solo/session.ts";
import type { SavesHandler } from "./list.ts";
import { nameOf, saveSelects } from "./list.ts";

/** Opens the save that was picked, or else the latest that the player made, as their solo game. */
export const loadSave: SavesHandler = async (request, { sessions, store, clock }, game) => {
  const { player, values, t } = request;
  const saves = await listSaves(store.db, player.id, game.id);
  const latest = saves.find(({ kind }) => kind !== "recovered") ?? saves[0];
  const save = values.length > 0 ? saves.find(({ id }) => id === values[0]) : latest;
  if (!latest) return tell(t("saves.none"));
  if (!save) return tell(t("saves.gone"));

  const target = request.target();
  const draft: Draft<SoloData> = {
    game: game.id,
    mode: SOLO,
    data: { practice: !save.ranked, save: save.id },
    key: soloKey(game, request),
    run: save.run,
    players: [player],
    options: { ...save.options, private: String(target.address.private) },
    home: save.home,
  };
  let now = saves;
  const outcome = await sessions.start(draft, { state: save.state }, target, {
    replace: () => ({ type: "suspend", notice: msg("board.replaced") }),
    async write(db) {
      now = await listSaves(db, player.id, game.id);
      if (now.find(({ id }) => id === save.id)?.ranked !== save.ranked)
        throw new Error("The save changed while it was being loaded");
      const ahead = rankedSaveAhead(now, save);
      if (ahead) await keepScore(db, game, ahead, player, clock.now());
    },
  });
  if (outcome.type !== "board") return tell(t("router.notSaved"));
  const ahead = rankedSaveAhead(now, save);
  const id = (name: string, ...ids: string[]) => savesId(name, game.id, player.id, ...ids);
  return showOn(target, [
    ...outcome.blocks,
    text(
      `-# ${t("saves.loaded", { name: plain(nameOf(t, save)) })}`,
      now.length > saves.length && t("saves.keptOpenGame"),
      ahead && t("saves.unranks", { name: plain(nameOf(t, ahead)) }),
    ),
    ...saveSelects(
      t,
      game,
      now.filter((it) => it.id !== save.id),
      "saves.loadAnother",
      (index) => id("load", String(index)),
    ),
    row(button(id("list"), { label: t("saves.delete") })),
  ]);
};

/** A later save of the same run, which practice from this one is about to outdate. */
function rankedSaveAhead(saves: readonly Save[], loaded: Save): Save | undefined {
  return loaded.ranked ? undefined : saves.find(({ run, ranked }) => run === loaded.run && ranked);
}

/** Records the score that a save has earned, before it stops being ranked. */
function keepScore(db: Db, game: Game, save: Save, player: Player, at: number): Promise<void> {
  const filing = { id: save.run, scope: save.home, slot: "solo", player, at } as const;
  return recordResult(db, resultRow(game, game.quit(save.state).result, filing));
}
