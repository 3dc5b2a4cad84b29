import type { Request } from "../../adapters/discord/request.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { Save } from "../../adapters/store/stored-json.ts";
import type { Sessions } from "../../engine/sessions.ts";
import type { Game } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
import type { Clock } from "../../lib/clock.ts";
import type { Block } from "../../ui/blocks.ts";
import { selects } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import type { MessageKey, Translator } from "../../ui/translator.ts";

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
