import { deleteServer, sessionsOfServer } from "../../adapters/store/erasure.ts";
import type { App } from "../../app.ts";
import { putAway, sweep } from "./sweep.ts";

const CLOSED = "This game was closed, because this server's data has been deleted.";

/** Leaves no trace of a server. Its players keep their saves and their daily streaks. */
export function eraseServer(app: App, guildId: string): Promise<void> {
  return sweep(app, {
    find: (db) => sessionsOfServer(db, guildId),
    close: (session) => putAway(app, session, CLOSED),
    erase: (db) => deleteServer(db, guildId),
  });
}
