import type { ClickHandler } from "../../adapters/discord/command.ts";
import { SAVES_ROUTE } from "../../engine/links.ts";
import { ownGame } from "../../engine/routes.ts";
import { loadSave } from "./load.ts";
import { manageSaves, nameSave, replaceSave, type SavesHandler } from "./naming.ts";

const HANDLERS = new Map<string | undefined, SavesHandler>([
  ["load", loadSave],
  ["name", nameSave],
  ["replace", replaceSave],
  ["list", manageSaves],
]);

/** The buttons of any game that can describe a save. */
export const SAVES_ROUTES: Readonly<Record<string, ClickHandler>> = {
  [SAVES_ROUTE]: async (interaction, app, [name, gameId, owner, ...ids]) => {
    const game = ownGame(interaction, app, gameId, owner);
    if (game?.describeSave) await HANDLERS.get(name)?.(interaction, app, game, ids);
  },
};
