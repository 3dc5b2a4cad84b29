import { EventEmitter } from "node:events";
import type { Db } from "../db/schema.ts";
import { KeyedQueue } from "../lib/queue.ts";
import type { Shards } from "../lib/shards.ts";
import type { Block } from "../ui/blocks.ts";
import { msg } from "../ui/translator.ts";
import { childrenOf, firstSession, nextSession, storeRemovals, storeStep } from "./commit.ts";
import { Deadlines } from "./deadlines.ts";
import type { AnyStep, ClosingEvent, Outcome, SessionEvent, SessionNews } from "./events.ts";
import { boardOutcome, isClosing, OVER, REMOVED } from "./events.ts";
import type { MessageEditor } from "./message-editor.ts";
import type { LoadedSession } from "./mode.ts";
import { checkInTime, type Outages, type ReplyTarget, UnreadableSession } from "./ports.ts";
import type { Playback, PlaybackEnd } from "./presenter.ts";
import { Presenter, type PresenterParts } from "./presenter.ts";
import type { Closing, ReaderParts, Subject, Verdict } from "./reader.ts";
import { ignoreUnreadable, loadedOf, SessionReader } from "./reader.ts";
import { type Draft, rootId, type Session } from "./session.ts";

export interface SessionsParts extends PresenterParts, ReaderParts {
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
  private readonly queue = new KeyedQueue();

  constructor(private readonly parts: SessionsParts) {
    this.presenter = new Presenter(parts);
    this.deadlines = new Deadlines(parts.clock, parts.outages, parts.shards);
    this.reader = new SessionReader(parts, this.presenter, this.deadlines);
  }

  /** With a `target`, the next frame is the caller's reply. Without one, the board is edited. */
  dispatch(id: string, event: SessionEvent, target?: ReplyTarget): Promise<Outcome> {
    return this.queue.run(rootId(id), async () => {
      try {
        const verdict = await this.reader.decide(id, event);
        checkInTime(target, this.parts.clock.now());
        return verdict ? await this.carryOut(verdict, event, target) : OVER;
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
          draft.id === undefined ? await this.parts.store.holdersOf(draft) : [draft.id];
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
    if (this.presenter.awaitsClickOf(id, playerId)) this.deadlines.cancel(id);
  }

  get activeCount(): number {
    return this.presenter.activeIds.length;
  }

  /** The changes now being made. */
  get pending(): Promise<unknown>[] {
    return this.queue.tasks;
  }

  get editor(): Pick<MessageEditor, "forgetExpiredTokens" | "lastFramesSent"> {
    return this.presenter.editor;
  }

  async close(): Promise<void> {
    while (this.pending.length > 0) await Promise.all(this.pending);
    for (const id of this.presenter.activeIds) this.stop(id);
  }

  private async carryOut(
    { subject, decision }: Verdict,
    event: SessionEvent,
    target?: ReplyTarget,
  ): Promise<Outcome> {
    const { session, context } = subject;
    const loaded = loadedOf(subject);
    switch (decision.type) {
      case "commit": {
        const cause = event.type === "move" || event.type === "signal" ? event.type : "other";
        const after = nextSession(subject, decision.step, target, cause);
        return this.commit(subject, after, decision.step, target);
      }
      case "relocate":
        return target ? this.relocate(subject, decision.step, target) : OVER;
      case "redraw":
        return target
          ? boardOutcome(session, this.presenter.redraw(loaded, target, context.clock.elapsedMs))
          : OVER;
      case "resendFinalFrame":
        return this.show(loaded, { state: session.state }, [], target);
      case "remove":
        await this.remove([{ id: session.id, subject, removal: decision }]);
        return REMOVED;
      default:
        return decision;
    }
  }

  private async commit(
    subject: Subject,
    after: Session,
    step: AnyStep,
    target?: ReplyTarget,
  ): Promise<Outcome> {
    // Drawn before it is stored, so that a view which throws changes nothing.
    const drawn = this.presenter.draw(loadedOf(subject, after), step.frames?.[0]);
    const stored = await storeStep(this.parts.store, subject, after, step);
    if (stored.board.version === stored.version)
      this.presenter.retire(subject.session, MOVED, target);
    this.retireChildren(subject, stored, childrenOf(subject, stored));
    this.events.emit("committed", stored);
    return this.show(loadedOf(subject, stored), step, drawn, target);
  }

  private async relocate(
    subject: Subject,
    recovery: AnyStep | undefined,
    target: ReplyTarget,
  ): Promise<Outcome> {
    const { session, context } = subject;
    const step = recovery ?? { state: session.state, timeoutMs: session.timeoutMs };
    const board = { ...target.address, version: session.version + 1 };
    const after = { ...nextSession(subject, step, target), board };
    if (recovery) return this.commit(subject, after, recovery, target);

    // Nothing happens in the game, so its frames and its clock must not start again.
    const loaded = loadedOf(subject, after);
    await this.parts.store.write((db) => this.parts.store.update(db, after, context.now));
    this.presenter.carryOver(session, loaded);
    this.deadlines.carryOver(session, after);
    this.presenter.retire(session, MOVED, target);
    this.events.emit("committed", after);
    void target.delivery.then((delivery) => delivery === "accepted" || this.stop(after.id));
    return boardOutcome(after, this.presenter.redraw(loaded, target, context.clock.elapsedMs));
  }

  private async replace(
    holders: string[],
    draft: Draft,
    first: AnyStep,
    target: ReplyTarget,
    { replace, write }: StartOptions,
  ): Promise<StartOutcome> {
    if (await this.reader.isOrphan(draft)) return OVER;
    const closings: Closing[] = [];
    for (const id of holders) {
      const closing = await this.reader
        .closingOf(id, replace)
        .catch((error) => this.unreadable(id, error));
      if (closing && "current" in closing) return { type: "conflict", ...closing };
      if (closing) closings.push(closing);
    }
    const { store, clock } = this.parts;
    checkInTime(target, clock.now());
    const loaded = this.reader.load(firstSession(draft, first, target));
    const drawn = this.presenter.draw(loaded, first.frames?.[0]);
    await this.remove(closings, target, async (db) => {
      await write?.(db);
      await store.insert(db, loaded.session, clock.now());
    });
    return this.show(loaded, first, drawn, target);
  }

  /** Deletes sessions and runs `then` in one transaction. `next` may take over one of the boards. */
  private async remove(
    closings: Closing[],
    next?: ReplyTarget,
    then?: (db: Db) => Promise<void>,
  ): Promise<void> {
    const removed = await storeRemovals(this.parts.store, closings, then);
    for (const { id } of closings) this.stop(id);
    for (const { subject, removal, final } of removed) {
      this.events.emit("removed", final);
      if (subject.session.result !== undefined) continue;
      this.retireChildren(subject, final, []);
      this.presenter.retireWithEnding(loadedOf(subject, final), removal.notice, next);
    }
  }

  /** A session that cannot be read is deleted when it is closed, or it would hold its key for ever. */
  private unreadable(id: string, error: unknown): Closing {
    if (!(error instanceof UnreadableSession)) throw error;
    this.parts.log.error(
      { err: error, session: id },
      "A session cannot be read, and is being deleted",
    );
    return { id };
  }

  private retireChildren({ context }: Subject, parent: Session, kept: string[]): void {
    for (const child of context.children) {
      const { children } = context.mode;
      if (!children || kept.includes(child.id) || child.result !== undefined) continue;
      this.stop(child.id);
      const t = this.parts.languages.of(child.look?.locale);
      this.presenter.retire(child, children.lastFrame(t, parent, child, context.game));
    }
  }

  private show(
    loaded: LoadedSession,
    step: AnyStep,
    drawn: Block[],
    target?: ReplyTarget,
  ): Outcome {
    const { id } = loaded.session;
    const { blocks, playback, end } = this.presenter.show(loaded, step, drawn, target);
    this.deadlines.set(loaded.session);
    void this.follow(playback, end)
      .catch((err) => this.parts.log.error({ err, session: id }, "A timed step failed"))
      .then(() => this.presenter.isCurrent(playback) && this.stop(id));
    return boardOutcome(loaded.session, blocks);
  }

  /** Waits for a step's frames and then for its deadline, and dispatches the event that comes of it. */
  private async follow(playback: Playback, ending: Promise<PlaybackEnd>): Promise<unknown> {
    const end = await ending;
    const { session } = playback.loaded;
    const { id, version } = session;
    if (end.type === "cancelled" || end.type === "failed") return;
    if (session.result !== undefined) return this.forget(session);
    if (end.type === "gone") return this.dispatch(id, { type: "boardLost", version });
    if (end.type !== "accepted") {
      this.events.emit("throttled");
      return this.dispatch(id, { type: "throttled", version });
    }
    const due = await this.deadlines.run(session, end.answerMs);
    if (typeof due === "number") return this.dispatch(id, { type: "expire", version: due });
  }

  /** Deletes a finished session once its last frame has been seen. A child goes with its parent. */
  private async forget(session: Session): Promise<void> {
    const { store } = this.parts;
    this.events.emit("endingShown", session, this.presenter.editor.release(session));
    if (rootId(session.id) !== session.id) return;
    await this.queue.run(session.id, () => store.transact((db) => store.delete(db, session.id)));
  }

  private stop(id: string): void {
    this.presenter.stop(id);
    this.deadlines.cancel(id);
  }
}
