import type { Game } from "../games/game.ts";
import type { Clock } from "../lib/clock.ts";
import type { Deadlines } from "./deadlines.ts";
import { type DecisionContext, decide } from "./decide.ts";
import type { ClosingEvent, Decision, Removal, SessionEvent } from "./events.ts";
import { isClosing } from "./events.ts";
import type { LoadedSession, Mode } from "./mode.ts";
import { type SessionStore, UnreadableSession } from "./ports.ts";
import type { Presenter } from "./presenter.ts";
import { type Draft, rootId, type Session } from "./session.ts";
import type { Wakes } from "./wakes.ts";

/** A session as it was read, with all else that a decision about it needs. */
export interface SessionInContext {
  session: Session;
  context: DecisionContext;
}

/** A session to delete. One that cannot be read has only its id. */
export type CloseAction =
  | { id: string; current: SessionInContext; removal: Removal }
  | { id: string; current?: undefined; removal?: undefined };

export interface ReaderParts {
  games: readonly Game[];
  modes: readonly Mode[];
  store: SessionStore;
  clock: Clock;
}

export function toLoaded(current: SessionInContext, session = current.session): LoadedSession {
  return { session, game: current.context.game, mode: current.context.mode };
}

/** Gathers what `decide` needs from the store and from memory. */
export class SessionReader {
  constructor(
    private readonly parts: ReaderParts,
    private readonly presenter: Presenter,
    private readonly deadlines: Deadlines,
    private readonly wakes: Wakes,
  ) {}

  /** Returns nothing if there is no such session. */
  async read(id: string): Promise<SessionInContext | undefined> {
    const { store, clock } = this.parts;
    const stored = await store.find("id", id);
    if (!stored) return undefined;
    const loaded = this.load(stored);
    const { game, mode } = loaded;
    const children: Session[] = [];
    for (const childId of mode.children?.ids(stored) ?? []) {
      const child = await store.find("id", childId).catch(ignoreUnreadable);
      if (child) children.push(child);
    }
    const now = clock.now();
    const wasDown = this.wakes.wasDown(loaded);
    const session =
      wasDown && mode.afterDowntime
        ? { ...stored, state: mode.afterDowntime(stored, now) }
        : stored;
    const readings = { clock: this.deadlines.read(session), screen: this.presenter.read(session) };
    return { session, context: { game, mode, children, now, wasDown, ...readings } };
  }

  /** What to do with a session that is in a new one's way. */
  async decideClose(
    id: string,
    replace?: (current: Session) => ClosingEvent | undefined,
  ): Promise<CloseAction | { stays: Session } | undefined> {
    const current = await this.read(id);
    // A finished session has given up its key and its run. A child still holds its id.
    if (!current || (current.session.result !== undefined && rootId(id) === id)) return undefined;
    const event = replace?.(current.session);
    const removal = event && decideOn(current, event);
    return removal?.type === "remove" ? { id, current, removal } : { stays: current.session };
  }

  /** Whether this draft is a child that its parent no longer has. */
  async isOrphan({ id }: Draft): Promise<boolean> {
    if (id === undefined) return false;
    const parent = await this.parts.store.find("id", rootId(id));
    if (!parent || parent.result !== undefined) return true;
    return !this.load(parent).mode.children?.ids(parent).includes(id);
  }

  load(session: Session): LoadedSession {
    const game = this.parts.games.find(({ id }) => id === session.game);
    const mode = this.parts.modes.find(({ id }) => id === session.mode);
    if (game && mode) return { session, game, mode };
    throw new UnreadableSession(
      session.id,
      `This release cannot play ${session.game} (${session.mode})`,
    );
  }
}

export function ignoreUnreadable(error: unknown): undefined {
  if (!(error instanceof UnreadableSession)) throw error;
}

/** A state that its own rules cannot even close counts as unreadable. */
export function decideOn({ session, context }: SessionInContext, event: SessionEvent): Decision {
  try {
    return decide(session, event, context);
  } catch (error) {
    throw isClosing(event) ? new UnreadableSession(session.id, error) : error;
  }
}
