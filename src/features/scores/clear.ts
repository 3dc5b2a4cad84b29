import {
  clearDailyTables,
  deleteScores,
  hasScores,
  type Scores,
  soloSessionsOf,
} from "../../adapters/store/erasure.ts";
import type { App } from "../../app.ts";
import { putAway, sweep } from "../privacy/sweep.ts";

const CLOSED = "This game was closed, because a manager removed scores in this server.";

/**
 * Takes scores off every table of a server, and returns whether there were any. Solo games under
 * way end too: left idle, they would put points from before on the tables.
 */
export function clearScores(app: App, scores: Scores): Promise<boolean> {
  return sweep(app, {
    find: (db) => soloSessionsOf(db, scores),
    close: (session) => putAway(app, session, CLOSED),
    async erase(db) {
      const found = await hasScores(db, scores);
      await deleteScores(db, scores);
      await clearDailyTables(db, scores, app.clock.now());
      return found;
    },
  });
}
