import type { Db } from "../../adapters/store/schema.ts";
import type { App } from "../../app.ts";
import { sideId } from "../../engine/ending.ts";
import type { Session } from "../../engine/session.ts";
import { DUEL } from "../matches/duel-game.ts";
import { shelve } from "../saves/shelve.ts";

export interface Sweep<T> {
  /** The sessions that could write again what `erase` deletes. */
  find(db: Db): Promise<Session[]>;
  close(session: Session): Promise<void>;
  erase(db: Db): Promise<T>;
}

/**
 * Closes the sessions, then deletes in a transaction that finds none left. So a game that ends
 * meanwhile has its result deleted with the rest, and one that begins meanwhile is closed too.
 */
export async function sweep<T>({ store }: App, { find, close, erase }: Sweep<T>): Promise<T> {
  for (;;) {
    for (const session of await find(store.db)) await close(session);
    const done = await store.longTransaction(async (db) =>
      (await find(db)).length === 0 ? { erased: await erase(db) } : undefined,
    );
    if (done) return done.erased;
  }
}

/** Ends a session with no result. A solo game that can be saved becomes a save. */
export function putAway(app: App, session: Session, notice: string): Promise<void> {
  if (session.game === DUEL) return closeDuel(app, session.id, notice);
  const savable = session.slot === "solo" && app.sessions.gameNamed(session.game)?.describeSave;
  return savable ? shelve(app, session) : app.sessions.remove(session.id, notice);
}

/** Removes a duel with both its race boards. `also` writes in the duel's own transaction. */
export async function closeDuel(
  { sessions, races }: App,
  id: string,
  notice: string,
  also?: (db: Db, duel: Session) => Promise<unknown>,
): Promise<void> {
  await sessions.oneAtATime(id, async () => {
    await sessions.remove(id, notice, undefined, also);
    for (const seat of [0, 1]) await sessions.remove(sideId(id, seat), notice);
  });
  // Lets go of anyone waiting at Ready, and of the duel's timers.
  await races.refresh(id);
}
