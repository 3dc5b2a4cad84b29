import { readMeta, writeMeta } from "../adapters/store/meta.ts";
import { idleSessionIds, postponeIdleness } from "../adapters/store/sessions.ts";
import type { App } from "../app.ts";
import { shelve } from "../features/saves/shelve.ts";
import { DAY } from "../lib/clock.ts";
import type { Shards } from "../lib/shards.ts";
import { LEFT_IDLE } from "./text.ts";

const IDLE_LIMIT = 1 * DAY;

const aliveKey = ({ count, ids }: Shards): string => `alive:${count}:${ids.join()}`;

/** Called at the start. Nobody could play while the bot was down, so that time is not idleness. */
export function forgiveDowntime({ store, clock, shards }: App): Promise<void> {
  return store.transact(async (db) => {
    const lastAlive = Number((await readMeta(db, aliveKey(shards))) ?? clock.now());
    await postponeIdleness(db, shards, Math.max(0, clock.now() - lastAlive), clock.now());
    await writeMeta(db, aliveKey(shards), String(clock.now()));
  });
}

/** Ends the games left untouched for a day. One that can be saved becomes a save instead. */
export async function endIdleSessions(app: App): Promise<void> {
  const { sessions, store, clock, shards } = app;
  await store.write((db) => writeMeta(db, aliveKey(shards), String(clock.now())));
  sessions.stage.boards.forgetExpiredTokens();
  for (const id of await idleSessionIds(store.db, shards, clock.now() - IDLE_LIMIT)) {
    const session = await sessions.find("id", id);
    if (!session) continue;
    const game = sessions.gameNamed(session.game);
    if (!game || session.ended || game.isBlank?.(session.state))
      await sessions.remove(id, LEFT_IDLE);
    else if (game.describeSave && session.slot === "solo") await shelve(app, session);
    else await sessions.abandon(id);
  }
}
