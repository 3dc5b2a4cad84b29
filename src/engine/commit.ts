import { outdateSaves, putSave } from "../adapters/store/saves.ts";
import { updateSession } from "../adapters/store/sessions.ts";
import type { Store } from "../adapters/store/store.ts";
import { AUTO_SAVE, saveOf } from "../features/saves/save.ts";
import type { Game, Step } from "../games/game.ts";
import { recordEnding } from "./ending.ts";
import { newId, type Session } from "./session.ts";

/**
 * Stores a step, with its save or its result in the same transaction. `before` may differ from the
 * stored session in anything but its version.
 */
export async function commit(
  store: Store,
  game: Game,
  before: Session,
  step: Step<unknown>,
  now: number,
): Promise<Session> {
  const { state, wait, result } = step;
  const playsOnFromSave = before.save !== undefined && (wait !== undefined || !game.expire);
  const kept = playsOnFromSave ? undefined : before.save;
  const save = step.save ? newId() : kept;
  const after: Session = { ...before, version: before.version + 1, state, wait, save };

  if (save === before.save && !result) {
    await store.write((db) => updateSession(db, after, now));
    return after;
  }
  return store.transact(async (db) => {
    if (playsOnFromSave) await outdateSaves(db, after.run);
    if (step.save && save) await putSave(db, saveOf(after, { ...AUTO_SAVE, id: save }, now));
    const ended = result && { result, standing: await recordEnding(db, game, after, result, now) };
    await updateSession(db, { ...after, ended }, now);
    return { ...after, ended };
  });
}
