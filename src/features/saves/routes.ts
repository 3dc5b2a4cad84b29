import type { Routes } from "../../adapters/discord/command.ts";
import { SAVES_ROUTE } from "../boards/links.ts";
import { refuseStranger } from "../boards/replies.ts";
import type { SavesDeps, SavesHandler } from "./list.ts";
import { openSave, showSaves } from "./load.ts";
import { manageSaves, nameSave, replaceSave } from "./naming.ts";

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
