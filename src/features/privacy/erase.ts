import { deletePlayer, deleteServer } from "../../adapters/store/erasure.ts";
import { sessionIdsOfPlayer, sessionIdsOfServer } from "../../adapters/store/sessions.ts";
import { msg } from "../../ui/translator.ts";
import type { EraseDeps } from "../deletion/erase.ts";
import { closeAndErase } from "../deletion/erase.ts";

/** Leaves only the keyed hashes of today's daily attempts, and opponents' own results. */
export function erasePlayer(deps: EraseDeps, playerId: string): Promise<void> {
  return closeAndErase(deps, {
    find: (db) => sessionIdsOfPlayer(db, playerId),
    // Others can read a board, so it does not say why it was closed.
    closeWith: { type: "leave", playerId, notice: msg("privacy.gameClosed") },
    erase: (db) => deletePlayer(db, playerId),
  });
}

/** Leaves no trace of a server. Its players keep their saves and their daily streaks. */
export function eraseServer(deps: EraseDeps, guildId: string): Promise<void> {
  return closeAndErase(deps, {
    find: (db) => sessionIdsOfServer(db, guildId),
    closeWith: { type: "suspend", notice: msg("privacy.serverDeleted") },
    erase: (db) => deleteServer(db, guildId),
  });
}
