import type { SaveRow } from "../../adapters/store/schema.ts";
import type { Game } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
import { type Block, selects } from "../../ui/blocks.ts";

/** Four selects' worth, which is what fits under a paused board. */
const MAX_LISTED = 100;

export function describe(game: Game, save: SaveRow): string {
  const summary = game.describeSave?.(JSON.parse(save.state));
  return `${summary} · ${dayOf(save.at)}${save.ranked ? "" : " · practice"}`;
}

export function saveSelects(
  game: Game,
  saves: readonly SaveRow[],
  placeholder: string,
  customId: (index: number) => string,
): Block[] {
  const options = saves
    .slice(0, MAX_LISTED)
    .map((save) => ({ label: save.name, value: save.id, description: describe(game, save) }));
  return selects(customId, placeholder, options);
}
