import type { Db } from "../db/schema.ts";
import { copyWith } from "../lib/copy-with.ts";
import { timeOfId } from "../lib/snowflake.ts";
import type { AnyStep, Removal } from "./events.ts";
import type { Cause } from "./mode.ts";
import type { ReplyTarget, SessionStore } from "./ports.ts";
import type { Closing, Subject } from "./reader.ts";
import { extend } from "./recording.ts";
import { type Draft, newId, type Session } from "./session.ts";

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

export function nextSession(
  { session, context }: Subject,
  step: AnyStep,
  target?: ReplyTarget,
  cause: Cause = "other",
): Session {
  const { mode } = context;
  const { board, recent } = session;
  return copyWith(session, {
    version: session.version + 1,
    state: step.state,
    timeoutMs: step.timeoutMs,
    result: step.result,
    recording: step.recorded
      ? extend(session.recording, step.recorded, () => timeOfId(recent[0] ?? ""))
      : session.recording,
    data: mode.nextData ? mode.nextData(session, step, context, cause) : session.data,
    // A click is how the bot learns the id of a message that it made as an answer.
    board: cause === "move" ? copyWith(board, { messageId: target?.address.messageId }) : board,
    look: target?.look ?? session.look,
    recent: target ? [target.interactionId, ...recent].slice(0, REMEMBERED_INTERACTIONS) : recent,
    ...step.changes,
  });
}

/** The children that a session has. Any others are deleted when it is stored. */
export function childrenOf({ context }: Subject, session: Session): string[] {
  return session.result === undefined ? (context.mode.children?.ids(session) ?? []) : [];
}

/** Stores a step. Whatever its mode adds, such as a score, goes in the same transaction. */
export async function storeStep(
  store: SessionStore,
  subject: Subject,
  after: Session,
  step: AnyStep,
): Promise<Session> {
  const { session: before, context } = subject;
  const { game, mode, children, now } = context;
  const write = mode.onCommit?.({ game, before, after, step, children, now });
  const kept = childrenOf(subject, after);
  const childIds = childrenOf(subject, before).filter((id) => !kept.includes(id));
  const hasNewPlayers = after.players !== before.players;
  if (!write && !hasNewPlayers && childIds.length === 0) {
    await store.write((db) => store.update(db, after, now));
    return after;
  }
  return store.transact(async (db) => {
    const stored = write ? { ...after, data: await write(db) } : after;
    await store.update(db, stored, now);
    if (hasNewPlayers) await store.updatePlayers(db, stored);
    for (const id of childIds) await store.delete(db, id);
    return stored;
  });
}

/** Deletes sessions and runs `then`, all in one transaction. `final` is a session as it ended. */
export function storeRemovals(
  store: SessionStore,
  closings: readonly Closing[],
  then?: (db: Db) => Promise<void>,
): Promise<{ subject: Subject; removal: Removal; final: Session }[]> {
  return store.transact(async (db) => {
    const removed = [];
    for (const { id, subject, removal } of closings) {
      if (!subject) await store.delete(db, id);
      else
        removed.push({ subject, removal, final: await storeRemoval(store, db, subject, removal) });
    }
    await then?.(db);
    return removed;
  });
}

async function storeRemoval(
  store: SessionStore,
  db: Db,
  subject: Subject,
  { ending, write }: Removal,
): Promise<Session> {
  const { session: before, context } = subject;
  const { game, mode, children, now } = context;
  await store.delete(db, before.id, before.version);
  for (const id of mode.children?.ids(before) ?? []) await store.delete(db, id);
  await write?.(db);
  if (!ending) return before;
  const after = nextSession(subject, ending);
  const record = mode.onCommit?.({ game, before, after, step: ending, children, now });
  return record ? { ...after, data: await record(db) } : after;
}
