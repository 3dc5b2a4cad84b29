import type { Db } from "../db/schema.ts";
import { timeOfId } from "../lib/clock.ts";
import { copyWith } from "../lib/collections.ts";
import type { AnyStep, Removal } from "./events.ts";
import type { Cause, Change, LoadedSession } from "./mode.ts";
import type { ReplyTarget, SessionStore } from "./ports.ts";
import type { CloseAction, SessionInContext } from "./reader.ts";
import { extend, findRulesVersion, type GameEvent, type Recording } from "./recording.ts";
import { type Draft, newId, rootId, type Session } from "./session.ts";

const REMEMBERED_INTERACTIONS = 4;

export function firstSession(draft: Draft, step: AnyStep, target: ReplyTarget): Session {
  const id = draft.id ?? newId();
  return {
    ...draft,
    id,
    run: draft.run ?? id,
    board: { ...target.address, version: 0 },
    look: target.look,
    state: step.state,
    timeoutMs: step.timeoutMs,
    version: 0,
    recent: [target.interactionId],
  };
}

/** The session after a step. `event` is the call of the rules that made the step, if one did. */
export function nextSession(
  current: SessionInContext,
  { step, event }: { step: AnyStep; event?: GameEvent },
  target?: ReplyTarget,
  cause: Cause = "other",
): Session {
  const { session, context } = current;
  const { mode } = context;
  const { board, recent } = session;
  return copyWith(session, {
    version: session.version + 1,
    state: step.state,
    timeoutMs: step.timeoutMs,
    result: step.result,
    recording: event ? record(current, step, event) : session.recording,
    data: mode.nextData ? mode.nextData(session, step, context, cause) : session.data,
    // A click is how the bot learns the id of a message that it made as an answer.
    board: cause === "move" ? copyWith(board, { messageId: target?.address.messageId }) : board,
    look: target?.look ?? session.look,
    recent: target ? [target.interactionId, ...recent].slice(0, REMEMBERED_INTERACTIONS) : recent,
    ...step.changes,
  });
}

/** A mode with rules of its own says which of its steps reached the game. */
function record(
  { session, context: { game, mode } }: SessionInContext,
  step: AnyStep,
  event: GameEvent,
): Recording | undefined {
  const from = mode.rules ? step.playedFrom : session.state;
  if (from === undefined) return session.recording;
  const shownAt = (): number => timeOfId(session.recent[0] ?? "");
  return extend(session.recording, { event, from, rules: findRulesVersion(game) }, shownAt);
}

export function toChange(
  { session: before, context: { game, children, now } }: SessionInContext,
  after: Session,
  step: AnyStep,
): Change<Session> {
  return { game, before, after, step, children, now };
}

/** The children that a session has. Any others are deleted when it is stored. */
export function listChildIds({ context }: SessionInContext, session: Session): string[] {
  return session.result === undefined ? (context.mode.children?.ids(session) ?? []) : [];
}

/** The time for a session's row. It is undefined for a mode that never wakes. */
export function findWakeTime({ session, mode }: LoadedSession): number | null | undefined {
  if (!mode.wakeAt) return undefined;
  return session.result === undefined ? (mode.wakeAt(session) ?? null) : null;
}

/** Stores a step. Whatever its mode adds, such as a score, goes in the same transaction. */
export async function storeStep(
  store: SessionStore,
  current: SessionInContext,
  change: Change<Session>,
  wakeAt: number | null | undefined,
): Promise<Session> {
  const { before, after, now } = change;
  const write = current.context.mode.onCommit?.(change);
  const kept = listChildIds(current, after);
  const childIds = listChildIds(current, before).filter((id) => !kept.includes(id));
  const hasNewPlayers = after.players !== before.players;
  const wakesParent = after.result !== undefined && rootId(after.id) !== after.id;
  if (!write && !hasNewPlayers && !wakesParent && childIds.length === 0) {
    await store.write((db) => store.update(db, after, now, wakeAt));
    return after;
  }
  return store.transact(async (db) => {
    const stored = write ? { ...after, data: await write(db) } : after;
    await store.update(db, stored, now, wakeAt);
    if (hasNewPlayers) await store.updatePlayers(db, stored);
    if (wakesParent) await store.setWake(db, rootId(after.id), now);
    for (const id of childIds) await store.delete(db, id);
    return stored;
  });
}

/** Deletes sessions and runs `then`, all in one transaction. `final` is a session as it ended. */
export function storeRemovals(
  store: SessionStore,
  actions: readonly CloseAction[],
  then?: (db: Db) => Promise<void>,
): Promise<{ current: SessionInContext; removal: Removal; final: Session }[]> {
  return store.transact(async (db) => {
    const removed = [];
    for (const { id, current, removal } of actions) {
      if (!current) await store.delete(db, id);
      else
        removed.push({ current, removal, final: await storeRemoval(store, db, current, removal) });
    }
    await then?.(db);
    return removed;
  });
}

async function storeRemoval(
  store: SessionStore,
  db: Db,
  current: SessionInContext,
  { ending, event, write }: Removal,
): Promise<Session> {
  const { session: before, context } = current;
  await store.delete(db, before.id, before.version);
  for (const id of context.mode.children?.ids(before) ?? []) await store.delete(db, id);
  await write?.(db);
  if (!ending) return before;
  const after = nextSession(current, { step: ending, event });
  const file = context.mode.onCommit?.(toChange(current, after, ending));
  return file ? { ...after, data: await file(db) } : after;
}
