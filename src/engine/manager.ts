import { EventEmitter } from "node:events";
import type { Interaction } from "../adapters/discord/request.ts";
import type { Db } from "../adapters/store/schema.ts";
import { deleteSession, findSession, insertSession } from "../adapters/store/sessions.ts";
import { NotSaved, type Store } from "../adapters/store/store.ts";
import type { Game, Step } from "../games/game.ts";
import type { Logger } from "../lib/log.ts";
import { KeyedQueue } from "../lib/queue.ts";
import { text } from "../ui/blocks.ts";
import type { Move } from "../ui/custom-id.ts";
import { commit } from "./commit.ts";
import { judge } from "./judge.ts";
import type { Curtain } from "./performance.ts";
import { type Draft, newId, type Session, type Surface, surfaceOf } from "./session.ts";
import { Stage, type StageParts } from "./stage.ts";
import { gameOver, REPLACED } from "./text.ts";

const REMEMBERED_INTERACTIONS = 4;

export interface SessionsParts extends StageParts {
  games: readonly Game[];
  store: Store;
  log: Logger;
}

/** More to write in the same transaction. */
export type Also = (db: Db) => Promise<unknown>;

/**
 * The one way to change a session: read, apply and commit, one change at a time, then hand over to
 * the stage. Nothing here waits for Discord, so a slow answer never holds up the next click.
 */
export class Sessions {
  readonly stage: Stage;
  /** "step" follows each stored step, and "throttled" each show that Discord would not let run. */
  readonly events = new EventEmitter<{ step: [Session]; throttled: [] }>();
  private readonly games: ReadonlyMap<string, Game>;
  private readonly queue = new KeyedQueue();

  constructor(private readonly parts: SessionsParts) {
    this.games = new Map(parts.games.map((game) => [game.id, game]));
    this.stage = new Stage(parts, (session, curtain) => this.afterPerformance(session, curtain));
  }

  find(column: "id" | "key" | "run", value: string): Promise<Session | undefined> {
    return findSession(this.parts.store.db, column, value);
  }

  gameNamed(id: string): Game | undefined {
    return this.games.get(id);
  }

  gameOf(session: Draft): Game {
    const game = this.games.get(session.game);
    if (!game) throw new Error(`This release has no game called ${session.game}`);
    return game;
  }

  /** For work that spans sessions, such as a player's ways into a game: two at once open one. */
  oneAtATime<T>(key: string, task: () => Promise<T>): Promise<T> {
    return this.queue.run(`task:${key}`, task);
  }

  async open(draft: Draft, first: Step<unknown>, surface: Surface, also?: Also): Promise<void> {
    const id = draft.id ?? newId();
    const session: Session = {
      ...draft,
      id,
      run: draft.run ?? id,
      board: { ...surface.place, version: 0 },
      state: first.state,
      wait: first.wait,
      version: 0,
      recent: [surface.interactionId],
    };
    await this.parts.store.transact(async (db) => {
      await also?.(db);
      await insertSession(db, session, this.parts.clock.now());
    });
    this.stage.present(this.gameOf(session), session, first, surface);
  }

  /** A click on a board, or the answer to a question that a click asked. */
  click(interaction: Interaction, move: Move): Promise<void> {
    return this.queue.run(move.sessionId, async () => {
      const game = this.games.get(move.game);
      if (!game) return;
      const session = await this.read(move.sessionId);
      if (session?.game !== game.id) return void interaction.tell(gameOver(game));

      const step = judge(this.stage, game, session, interaction, move);
      if (!step) return;
      const surface = surfaceOf(interaction);
      const board = { ...session.board, messageId: surface.place.messageId };
      await this.apply({ ...session, board }, step, surface);
    });
  }

  /** Gives a session a fresh board and retires the old one. Returns false if it is over. */
  resume(id: string, surface: Surface): Promise<boolean> {
    return this.queue.run(id, async () => {
      const session = await this.read(id);
      if (!session || session.ended) return false;
      const game = this.gameOf(session);
      const moved = { ...session, board: { ...surface.place, version: session.version + 1 } };
      const recovery = this.recoveryOf(session);
      const step = recovery ?? { state: session.state, wait: session.wait };
      const after = await this.commit(moved, step, surface);
      if (!recovery) this.stage.move(game, session, after, surface);
      else {
        this.stage.retire(session, surface);
        this.stage.present(game, after, recovery, surface);
      }
      return true;
    });
  }

  /** Takes a step that no move asked for, if `decide` returns one, and shows it on the board. */
  change(
    id: string,
    decide: (session: Session) => Step<unknown> | undefined,
    surface?: Surface,
  ): Promise<void> {
    return this.queue.run(id, async () => {
      const session = await this.read(id);
      const step = session && !session.ended && decide(session);
      if (step) await this.apply(session, step, surface);
    });
  }

  /** Ends a session as quit, with its score kept. `next` is the board that takes its place. */
  abandon(id: string, next?: Surface, onlyIf?: (session: Session) => boolean): Promise<void> {
    return this.queue.run(id, async () => {
      const session = await this.read(id);
      if (!session || session.ended || onlyIf?.(session) === false) return;
      const game = this.gameOf(session);
      if (game.isBlank?.(session.state)) return this.erase(session, REPLACED, next);

      const ended = await this.commit(session, game.quit(session.state));
      this.stage.interrupt(id);
      this.stage.retire(ended, next, this.stage.picture(game, ended));
      await this.forget(ended);
    });
  }

  /** Deletes a session with no result. A live one leaves `notice` on its board. */
  remove(
    id: string,
    notice: string,
    next?: Surface,
    also?: (db: Db, session: Session) => Promise<unknown>,
  ): Promise<void> {
    return this.queue.run(id, async () => {
      const session = await this.read(id);
      if (session) await this.erase(session, notice, next, also && ((db) => also(db, session)));
    });
  }

  /** The changes now being made. */
  get pending(): Promise<unknown>[] {
    return this.queue.tasks;
  }

  async close(): Promise<void> {
    while (this.pending.length > 0) await Promise.all(this.pending);
    this.stage.close();
  }

  private recoveryOf(session: Session): Step<unknown> | undefined {
    if (!this.stage.isInterrupted(session)) return undefined;
    return this.gameOf(session).recover?.(session.state);
  }

  private async apply(session: Session, step: Step<unknown>, surface?: Surface): Promise<void> {
    const after = await this.commit(session, step, surface);
    this.stage.present(this.gameOf(after), after, step, surface);
  }

  private async commit(session: Session, step: Step<unknown>, by?: Surface): Promise<Session> {
    const { store, clock } = this.parts;
    const recent = by
      ? [by.interactionId, ...session.recent].slice(0, REMEMBERED_INTERACTIONS)
      : session.recent;
    const writing = commit(store, this.gameOf(session), { ...session, recent }, step, clock.now());
    const after = await this.guard(session.id, writing);
    this.events.emit("step", after);
    return after;
  }

  private read(id: string): Promise<Session | undefined> {
    return this.guard(id, this.find("id", id), true);
  }

  /** A fault of the store must not run out a player's clock, so it stops that clock. */
  private async guard<T>(id: string, query: Promise<T>, onlyReads = false): Promise<T> {
    try {
      return await query;
    } catch (cause) {
      this.stage.interrupt(id);
      throw onlyReads ? new NotSaved("A session was not read", { cause }) : cause;
    }
  }

  private async erase(
    session: Session,
    notice: string,
    next?: Surface,
    also?: Also,
  ): Promise<void> {
    await this.parts.store.transact(async (db) => {
      await also?.(db);
      await deleteSession(db, session.id);
    });
    if (session.ended) return;
    this.stage.interrupt(session.id);
    this.stage.retire(session, next, [text(notice)]);
  }

  /** A side of a race stays until its duel has read the result. */
  private async forget({ id, duel }: Session): Promise<void> {
    if (!duel) await this.parts.store.write((db) => deleteSession(db, id));
  }

  private async afterPerformance(shown: Session, curtain: Curtain): Promise<void> {
    const game = this.gameOf(shown);
    // A click may have got into the queue first.
    const unlessMoved = (next: Game["expire"]) => (session: Session) =>
      session.version === shown.version ? next?.(session.state) : undefined;
    if (curtain === "throttled") this.events.emit("throttled");
    try {
      if (shown.ended && curtain !== "failed") {
        void this.stage.boards.release(shown);
        await this.queue.run(shown.id, () => this.forget(shown));
      } else if (curtain === "expired") await this.change(shown.id, unlessMoved(game.expire));
      else if (curtain === "throttled") await this.change(shown.id, unlessMoved(game.throttled));
      else if (curtain === "gone") {
        await this.abandon(shown.id, undefined, ({ version }) => version === shown.version);
      }
    } catch (error) {
      this.parts.log.error({ err: error, session: shown.id }, "A timed step failed");
    }
  }
}
