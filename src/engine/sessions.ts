import { EventEmitter } from "node:events";
import type { Db } from "../db/schema.ts";
import { SECOND } from "../lib/clock.ts";
import { KeyedQueue } from "../lib/queue.ts";
import type { Shards } from "../lib/shards.ts";
import type { Block } from "../ui/blocks.ts";
import { msg } from "../ui/translator.ts";
import {
  findWakeTime,
  firstSession,
  listChildIds,
  nextSession,
  storeRemovals,
  storeStep,
  toChange,
} from "./commit.ts";
import { Deadlines } from "./deadlines.ts";
import { type Effect, Effects, type EffectsParts, type PrivateMessages } from "./effects.ts";
import type { AnyStep, ClosingEvent, Outcome, SessionEvent, SessionNews } from "./events.ts";
import { boardOutcome, IGNORED, isClosing, OVER, REMOVED } from "./events.ts";
import type { LoadedSession } from "./mode.ts";
import { checkInTime, type Outages, type ReplyTarget, UnreadableSession } from "./ports.ts";
import { type Playback, type PlaybackEnd, Presenter, type PresenterParts } from "./presenter.ts";
import type { CloseAction, ReaderParts, SessionInContext } from "./reader.ts";
import { decideOn, ignoreUnreadable, SessionReader, toLoaded } from "./reader.ts";
import type { GameEvent } from "./recording.ts";
import { type Draft, rootId, type Session } from "./session.ts";
import { Wakes } from "./wakes.ts";

export interface SessionsParts extends PresenterParts, ReaderParts, EffectsParts {
  outages: Outages;
  shards: Shards;
}

export interface StartOptions {
  /** How to close a live session that holds the same key or run. With no event, that one stays. */
  replace?(current: Session): ClosingEvent | undefined;
  /** More to store in the same transaction, after the closings. If it throws, nothing changes. */
  write?(db: Db): Promise<unknown>;
}

/** A "conflict" names the live session that stayed. Nothing was changed. */
export type StartOutcome = Outcome | { type: "conflict"; current: Session };

const MOVED = msg("board.moved");
/** A parent is woken this long after a child's move, so that a burst of moves costs it one edit. */
const PARENT_DELAY_MS = 2 * SECOND;

/**
 * The one way to change a session: read it, decide, store, then show. A session and its children
 * take one event at a time. Nothing in that queue waits for Discord, so a slow answer never holds
 * up the next click.
 */
export class Sessions {
  readonly events = new EventEmitter<SessionNews>();
  private readonly presenter: Presenter;
  private readonly deadlines: Deadlines;
  private readonly reader: SessionReader;
  private readonly wakes: Wakes;
  private readonly effects: Effects;
  private readonly queue = new KeyedQueue();

  constructor(private readonly parts: SessionsParts) {
    this.wakes = new Wakes(parts, (id) => this.wake(id));
    this.effects = new Effects(parts, (...child) => this.start(...child));
    this.presenter = new Presenter(parts, (id) => this.wakes.findLatest(id));
    this.deadlines = new Deadlines(parts.clock, parts.outages, parts.shards);
    this.reader = new SessionReader(parts, this.presenter, this.deadlines, this.wakes);
  }

  /** Starts to wake the sessions that were stored earlier. Call it once Discord can be reached. */
  open(): void {
    this.wakes.open();
  }

  /** With a `target`, the next frame is the caller's reply. Without one, the board is edited. */
  dispatch(id: string, event: SessionEvent, target?: ReplyTarget): Promise<Outcome> {
    return this.queue.run(rootId(id), async () => {
      try {
        const current = await this.reader.read(id);
        checkInTime(target, this.parts.clock.now());
        return current ? await this.carryOut(current, event, target) : OVER;
      } catch (error) {
        // The bot's own fault must not run out a player's clock.
        this.stop(id);
        if (!(error instanceof UnreadableSession && isClosing(event))) throw error;
        await this.remove([this.unreadable(id, error)]);
        return REMOVED;
      }
    });
  }

  /** Starts a session. Closing those that it replaces is part of the same transaction. */
  start(
    draft: Draft,
    first: AnyStep,
    target: ReplyTarget,
    options: StartOptions = {},
  ): Promise<StartOutcome> {
    // A lock for each key and run, so that two concurrent starts create one session.
    const claims = [draft.key && `key:${draft.key}`, draft.run && `run:${draft.run}`];
    return this.queue.runAll(
      claims.filter((claim) => claim !== undefined),
      async () => {
        const holders =
          draft.id === undefined ? await this.parts.store.listHolders(draft) : [draft.id];
        return this.queue.runAll(holders.map(rootId), () =>
          this.replace(holders, draft, first, target, options),
        );
      },
    );
  }

  /** A copy, which may be outdated by the time it is used. An unreadable session is not found. */
  find(by: "id" | "key" | "run", value: string): Promise<Session | undefined> {
    return this.parts.store.find(by, value).catch(ignoreUnreadable);
  }

  /** Whether this process is showing a step of the session, or running its clock. */
  isActive(session: Session): boolean {
    return this.presenter.read(session).isActive;
  }

  /** Stops the clock as a restart would, because a move of this player's was dropped unread. */
  stopClock(id: string, playerId: string): void {
    if (this.presenter.awaitsClickFrom(id, playerId)) this.deadlines.cancel(id);
  }

  get activeCount(): number {
    return this.presenter.activeIds.length;
  }

  /** The changes, wakes and effects under way. */
  get pending(): Promise<unknown>[] {
    return [...this.queue.tasks, ...this.wakes.pending, ...this.effects.pending];
  }

  get privateMessages(): Pick<PrivateMessages, "keep" | "find" | "dismiss"> {
    return this.effects.messages;
  }

  /** Settles once the boards of the sessions that were closed so far show that. */
  lastFramesSent(): Promise<void> {
    return this.presenter.editor.lastFramesSent();
  }

  forgetExpiredTokens(): void {
    this.presenter.editor.forgetExpiredTokens();
    this.effects.messages.forgetExpired();
  }

  async close(): Promise<void> {
    this.wakes.close();
    while (this.pending.length > 0) await Promise.all(this.pending);
    for (const id of this.presenter.activeIds) this.stop(id);
  }

  private async wake(id: string): Promise<void> {
    const { store, log } = this.parts;
    try {
      if ((await this.dispatch(id, { type: "wake" })) === OVER) this.wakes.forget(id);
    } catch (err) {
      if (!(err instanceof UnreadableSession)) throw err;
      log.error({ err, session: id }, "A session cannot be read, and will not be woken again");
      await store.write((db) => store.setWake(db, id, null));
    }
  }

  private async carryOut(
    current: SessionInContext,
    event: SessionEvent,
    target?: ReplyTarget,
  ): Promise<Outcome> {
    const { session, context } = current;
    const { store } = this.parts;
    const loaded = toLoaded(current);
    const decision = decideOn(current, event);
    switch (decision.type) {
      case "commit": {
        const cause = event.type === "move" || event.type === "signal" ? event.type : "other";
        const after = nextSession(current, decision, target, cause);
        if (decision.step.isSilent && !this.wakes.isBehind(session))
          return this.storeSilently(current, after).then(() => IGNORED);
        return this.commit(current, after, decision.step, target, event.type === "leave");
      }
      case "relocate":
        return target ? this.relocate(current, decision, target) : OVER;
      case "sleep": {
        const wakeAt = findWakeTime(loaded) ?? null;
        await store.write((db) => store.setWake(db, session.id, wakeAt));
        this.wakes.note(loaded, wakeAt);
        return IGNORED;
      }
      case "redraw":
        return target ? this.redraw(loaded, target, context.clock.elapsedMs) : OVER;
      case "resendFinalFrame":
        return this.show(loaded, { state: session.state }, [], target);
      case "remove":
        await this.remove([{ id: session.id, current, removal: decision }]);
        return REMOVED;
      default:
        return decision;
    }
  }

  private async commit(
    current: SessionInContext,
    after: Session,
    step: AnyStep,
    target?: ReplyTarget,
    wakesAtOnce = false,
  ): Promise<Outcome> {
    const { mode, now } = current.context;
    // Drawn before it is stored, so that a view which throws changes nothing.
    const drawn = this.presenter.draw(toLoaded(current, after), step.frames?.[0]);
    const wakeAt = wakesAtOnce ? now : findWakeTime(toLoaded(current, after));
    const change = toChange(current, after, step);
    const stored = await storeStep(this.parts.store, current, change, wakeAt);
    const loaded = toLoaded(current, stored);
    if (stored.board.version === stored.version)
      this.presenter.retire(current.session, MOVED, target);
    if (wakeAt !== undefined) this.wakes.note(loaded, wakeAt);
    const parentId = rootId(stored.id);
    if (parentId !== stored.id)
      this.wakes.wakeBy(parentId, stored.result === undefined ? now + PARENT_DELAY_MS : now);
    const effects = mode.effects?.({ ...change, after: stored });
    if (effects) this.effects.run(stored.id, effects);
    this.retireChildren(current, stored, stored.result !== undefined);
    this.events.emit("committed", stored);
    return this.show(loaded, step, drawn, target, effects);
  }

  /** Stores a session in whose game nothing has happened, so its frames and its clock carry on. */
  private async storeSilently(current: SessionInContext, after: Session): Promise<void> {
    const { store } = this.parts;
    const loaded = toLoaded(current, after);
    const wakeAt = findWakeTime(loaded);
    await store.write((db) => store.update(db, after, current.context.now, wakeAt));
    this.presenter.carryOver(current.session, loaded);
    this.deadlines.carryOver(current.session, after);
    if (wakeAt !== undefined) this.wakes.note(loaded, wakeAt);
    this.events.emit("committed", after);
  }

  private async relocate(
    current: SessionInContext,
    recovery: { step?: AnyStep; event?: GameEvent },
    target: ReplyTarget,
  ): Promise<Outcome> {
    const { session, context } = current;
    const { state, timeoutMs } = session;
    const { step, event } = recovery;
    const taken = step ? { step, event } : { step: { state, timeoutMs } };
    const board = { ...target.address, version: session.version + 1 };
    const after = { ...nextSession(current, taken, target), board };
    if (step) return this.commit(current, after, step, target);

    await this.storeSilently(current, after);
    this.presenter.retire(session, MOVED, target);
    void target.delivery.then((delivery) => delivery === "accepted" || this.stop(after.id));
    return this.redraw(toLoaded(current, after), target, context.clock.elapsedMs);
  }

  private async replace(
    holders: string[],
    draft: Draft,
    first: AnyStep,
    target: ReplyTarget,
    { replace, write }: StartOptions,
  ): Promise<StartOutcome> {
    if (await this.reader.isOrphan(draft)) return OVER;
    const actions: CloseAction[] = [];
    for (const id of holders) {
      const action = await this.reader
        .decideClose(id, replace)
        .catch((error) => this.unreadable(id, error));
      if (action && "stays" in action) return { type: "conflict", current: action.stays };
      if (action) actions.push(action);
    }
    const { store, clock } = this.parts;
    checkInTime(target, clock.now());
    const loaded = this.reader.load(firstSession(draft, first, target));
    const drawn = this.presenter.draw(loaded, first.frames?.[0]);
    const wakeAt = findWakeTime(loaded);
    await this.remove(actions, target, async (db) => {
      await write?.(db);
      await store.insert(db, loaded.session, clock.now(), wakeAt);
    });
    if (wakeAt !== undefined) this.wakes.note(loaded, wakeAt);
    return this.show(loaded, first, drawn, target);
  }

  /** Deletes sessions and runs `then` in one transaction. `next` may take over one of the boards. */
  private async remove(
    actions: CloseAction[],
    next?: ReplyTarget,
    then?: (db: Db) => Promise<void>,
  ): Promise<void> {
    const removed = await storeRemovals(this.parts.store, actions, then);
    for (const { id } of actions) {
      this.stop(id);
      this.wakes.forget(id);
    }
    for (const { current, removal, final } of removed) {
      if (current.session.result !== undefined) continue;
      const { ending } = removal;
      const effects = ending && current.context.mode.effects?.(toChange(current, final, ending));
      this.effects.run(final.id, effects ?? []);
      this.retireChildren(current, final, true);
      this.presenter.retireWithEnding(toLoaded(current, final), removal.notice, next);
    }
  }

  /** A session that cannot be read is deleted when it is closed, or it would hold its key for ever. */
  private unreadable(id: string, error: unknown): CloseAction {
    if (!(error instanceof UnreadableSession)) throw error;
    this.parts.log.error(
      { err: error, session: id },
      "A session cannot be read, and is being deleted",
    );
    return { id };
  }

  private retireChildren(current: SessionInContext, parent: Session, hasEnded: boolean): void {
    const { mode, game, children } = current.context;
    if (!mode.children) return;
    const kept = hasEnded ? [] : listChildIds(current, parent);
    for (const child of children) {
      if (kept.includes(child.id) || child.result !== undefined) continue;
      this.stop(child.id);
      const t = this.parts.languages.of(child.look?.locale);
      this.presenter.retire(child, mode.children.lastFrame(t, parent, child, game));
    }
    if (hasEnded) this.effects.messages.dismissAll(parent.id, mode.children.endNotice);
  }

  private redraw(loaded: LoadedSession, target: ReplyTarget, elapsedMs: number): Outcome {
    this.keepChildMessage(loaded.session, target);
    return boardOutcome(loaded.session, this.presenter.redraw(loaded, target, elapsedMs));
  }

  private show(
    loaded: LoadedSession,
    step: AnyStep,
    drawn: Block[],
    target?: ReplyTarget,
    effects: readonly Effect[] = [],
  ): Outcome {
    const { id } = loaded.session;
    const { blocks, playback, end } = this.presenter.show(loaded, step, drawn, target);
    this.deadlines.set(loaded.session);
    if (target) this.keepChildMessage(loaded.session, target);
    void this.follow(playback, end, effects)
      .catch((err) => this.parts.log.error({ err, session: id }, "A timed step failed"))
      .then(() => this.presenter.isCurrent(playback) && this.stop(id));
    return boardOutcome(loaded.session, blocks);
  }

  /** The latest click on a child's board has the token that lasts longest, for the next board. */
  private keepChildMessage({ id, players, look }: Session, target: ReplyTarget): void {
    if (rootId(id) === id) return;
    void target.delivery.then((delivery) => {
      if (delivery === "accepted")
        this.effects.messages.keep(rootId(id), players[0].id, { ...target, look }, false);
    });
  }

  /** Waits for a step's frames and then for its deadline, and dispatches the event that comes of it. */
  private async follow(
    playback: Playback,
    ending: Promise<PlaybackEnd>,
    effects: readonly Effect[],
  ): Promise<unknown> {
    const end = await ending;
    const { session } = playback.loaded;
    const { id, version } = session;
    if (end.type === "cancelled" || end.type === "failed") return;
    if (session.result !== undefined) return this.forget(session, effects);
    if (end.type === "gone") return this.dispatch(id, { type: "boardLost", version });
    if (end.type !== "accepted") {
      this.events.emit("throttled");
      return this.dispatch(id, { type: "throttled", version });
    }
    const due = await this.deadlines.run(session, end.answerMs);
    if (typeof due === "number") return this.dispatch(id, { type: "expire", version: due });
  }

  /** Deletes a finished session once its last frame has been seen. A child goes with its parent. */
  private async forget(session: Session, effects: readonly Effect[]): Promise<void> {
    const { store } = this.parts;
    this.effects.runFollowUps(session.id, effects, this.presenter.editor.release(session));
    if (rootId(session.id) !== session.id) return;
    await this.queue.run(session.id, () => store.transact((db) => store.delete(db, session.id)));
  }

  private stop(id: string): void {
    this.presenter.stop(id);
    this.deadlines.cancel(id);
  }
}
