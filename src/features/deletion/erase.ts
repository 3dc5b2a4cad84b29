import type { Db } from "../../adapters/store/schema.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { ClosingEvent } from "../../engine/events.ts";
import type { Sessions } from "../../engine/sessions.ts";

export interface EraseDeps {
  sessions: Sessions<Db>;
  store: Store;
}

export interface Erasure<T> {
  /** The ids of the sessions that could write again what `erase` deletes. */
  find(db: Db): Promise<string[]>;
  closeWith: ClosingEvent;
  erase(db: Db): Promise<T>;
}

/**
 * Closes the sessions, then deletes in a transaction that finds none left. So a game that ends
 * meanwhile has its result deleted with the rest, and one that begins meanwhile is closed too.
 */
export async function closeAndErase<T>(
  { sessions, store }: EraseDeps,
  { find, closeWith, erase }: Erasure<T>,
): Promise<T> {
  for (;;) {
    for (const id of await find(store.db)) await sessions.dispatch(id, closeWith);
    const done = await store.longTransaction(async (db) =>
      (await find(db)).length === 0 ? { erased: await erase(db) } : undefined,
    );
    if (done) return done.erased;
  }
}
