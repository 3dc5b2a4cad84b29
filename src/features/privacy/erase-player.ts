import { deletePlayer, sessionsOfPlayer } from "../../adapters/store/erasure.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { App } from "../../app.ts";
import { recordEnding } from "../../engine/ending.ts";
import type { Session } from "../../engine/session.ts";
import { DUEL } from "../matches/duel-game.ts";
import { type Duel, forfeit, hasBegun } from "../matches/rules.ts";
import { closeDuel, sweep } from "./sweep.ts";

// Others can read a board, so these say neither who nor why.
const CLOSED = "This game has been closed.";
const LEFT = "A player has left this duel. If it had begun, the other one wins.";

/** Leaves only the keyed hashes of today's daily attempts, and opponents' own results. */
export function erasePlayer(app: App, player: string): Promise<void> {
  const close = ({ id, game, duel }: Session): Promise<void> => {
    if (game !== DUEL && !duel) return app.sessions.remove(id, CLOSED);
    return closeDuel(app, duel ?? id, LEFT, (db, latest) => concede(db, app, latest, player));
  };
  // In the player's queue, so that a load or a copy of a save cannot straddle the deletion.
  return app.sessions.oneAtATime(player, () =>
    sweep(app, {
      find: (db) => sessionsOfPlayer(db, player),
      close,
      erase: (db) => deletePlayer(db, player),
    }),
  );
}

/** Deleting must not rob the opponent of a win. The leaver's own result goes with the rest. */
async function concede(db: Db, app: App, session: Session, player: string): Promise<void> {
  const duel = session.state as Duel;
  const game = app.games.find(({ id }) => id === duel.game);
  if (!game || !hasBegun(duel)) return;
  const seat = session.players.findIndex(({ id }) => id === player);
  const { result } = forfeit(game, duel, seat);
  await recordEnding(db, app.sessions.gameOf(session), session, result, app.clock.now());
}
