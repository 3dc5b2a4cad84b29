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

export function nextSession<Tx>(
  { session, context }: Subject<Tx>,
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
export function childrenOf<Tx>({ context }: Subject<Tx>, session: Session): string[] {
  return session.result === undefined ? (context.mode.children?.ids(session) ?? []) : [];
}

/** Stores a step. Whatever its mode adds, such as a score, goes in the same transaction. */
export async function storeStep<Tx>(
  store: SessionStore<Tx>,
  subject: Subject<Tx>,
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
    await store.write((tx) => store.update(tx, after, now));
    return after;
  }
  return store.transact(async (tx) => {
    const stored = write ? { ...after, data: await write(tx) } : after;
    await store.update(tx, stored, now);
    if (hasNewPlayers) await store.updatePlayers(tx, stored);
    for (const id of childIds) await store.delete(tx, id);
    return stored;
  });
}

/** Deletes sessions and runs `then`, all in one transaction. `final` is a session as it ended. */
export function storeRemovals<Tx>(
  store: SessionStore<Tx>,
  closings: readonly Closing<Tx>[],
  then?: (tx: Tx) => Promise<void>,
): Promise<{ subject: Subject<Tx>; removal: Removal<Tx>; final: Session }[]> {
  return store.transact(async (tx) => {
    const removed = [];
    for (const { id, subject, removal } of closings) {
      if (!subject) await store.delete(tx, id);
      else
        removed.push({ subject, removal, final: await storeRemoval(store, tx, subject, removal) });
    }
    await then?.(tx);
    return removed;
  });
}

async function storeRemoval<Tx>(
  store: SessionStore<Tx>,
  tx: Tx,
  subject: Subject<Tx>,
  { ending, write }: Removal<Tx>,
): Promise<Session> {
  const { session: before, context } = subject;
  const { game, mode, children, now } = context;
  await store.delete(tx, before.id, before.version);
  for (const id of mode.children?.ids(before) ?? []) await store.delete(tx, id);
  await write?.(tx);
  if (!ending) return before;
  const after = nextSession(subject, ending);
  const record = mode.onCommit?.({ game, before, after, step: ending, children, now });
  return record ? { ...after, data: await record(tx) } : after;
}
