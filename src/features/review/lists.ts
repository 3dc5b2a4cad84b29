import type { APISelectMenuOption } from "discord-api-types/v10";
import type { Db } from "../../db/schema.ts";
import type { Game } from "../../games/game.ts";
import { type Block, select } from "../../ui/blocks.ts";
import type { Text, Translator } from "../../ui/translator.ts";
import { namesOn, type Table, topPlaces } from "../results/ranks.ts";
import { OPEN_SELECT_ID } from "./links.ts";
import { replayOnTable } from "./replays.ts";

const TOP_WATCHED = 10;
/** Two code units each keeps a name within the 100 that Discord allows a label. */
const NAME_CODE_POINTS = 45;

export function replaySelect(
  id: string,
  placeholder: string,
  options: APISelectMenuOption[],
): Block[] {
  return options.length > 0 ? [select(id, placeholder, options)] : [];
}

/** A label shows no formatting, so a name needs no escaping there. */
export function playerOption(id: string, name: string, description: string): APISelectMenuOption {
  return { value: id, label: Array.from(name).slice(0, NAME_CODE_POINTS).join(""), description };
}

/** Lets anyone watch the games behind a table's top lines. Those with no replay are left out. */
export async function watchSelect(
  t: Translator,
  db: Db,
  game: Game,
  table: Table,
  describe: (score: number) => Text,
): Promise<Block[]> {
  const top = game.coach ? await topPlaces(db, table, TOP_WATCHED) : [];
  const names = await namesOn(
    db,
    table,
    top.map(({ player }) => player),
  );
  const options: APISelectMenuOption[] = [];
  for (const place of top) {
    const id = await replayOnTable(db, table, place);
    const line = t("review.ranked", {
      rank: place.rank,
      score: describe(place.score),
    });
    if (id) options.push(playerOption(id, names.get(place.player) ?? t("review.someone"), line));
  }
  return replaySelect(OPEN_SELECT_ID, t("review.pick.top"), options);
}
