import { putSave } from "../../adapters/store/saves.ts";
import type { Db } from "../../adapters/store/schema.ts";
import type { App } from "../../app.ts";
import { newId, type Session, type Surface } from "../../engine/session.ts";
import { keptAsSave } from "../../engine/text.ts";
import { recoveredSave, saveOf } from "./save.ts";

/** Turns a session into a recovered save, with no result. */
export function shelve(app: App, session: Session, next?: Surface): Promise<void> {
  return app.sessions.remove(session.id, keptAsSave(session), next, (db, latest) =>
    keepAsRecovered(db, app, latest),
  );
}

export async function keepAsRecovered(db: Db, app: App, session: Session): Promise<void> {
  if (session.ended) return;
  const running = session.wait !== undefined;
  const paused = running ? app.sessions.gameOf(session).recover?.(session.state) : undefined;
  const state = paused?.state ?? session.state;
  await putSave(db, saveOf({ ...session, state }, recoveredSave(newId()), app.clock.now()));
}
