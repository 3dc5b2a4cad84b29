import type { Routes } from "../../adapters/discord/command.ts";
import { SAVES_ROUTE } from "../boards/links.ts";
import { refuseStranger } from "../boards/replies.ts";
import type { SavesDeps, SavesHandler } from "./list.ts";
import { loadSave } from "./load.ts";
import { manageSaves, nameSave, replaceSave } from "./naming.ts";

const HANDLERS = new Map<string | undefined, SavesHandler>([
  ["load", loadSave],
  ["name", nameSave],
  ["replace", replaceSave],
  ["list", manageSaves],
]);

/** The buttons of any game that has `saves`. */
export const SAVES_ROUTES: Routes<SavesDeps> = {
  [SAVES_ROUTE]: (request, deps, [name, gameId, owner, ...ids]) => {
    const game = deps.games.find(({ id }) => id === gameId);
    if (!game?.saves) return undefined;
    return (
      refuseStranger(request, game.id, owner) ?? HANDLERS.get(name)?.(request, deps, game, ids)
    );
  },
};
