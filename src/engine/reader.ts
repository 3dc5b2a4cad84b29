import type { Game } from "../games/game.ts";
import type { Clock } from "../lib/clock.ts";
import type { Deadlines } from "./deadlines.ts";
import type { DecisionContext } from "./decide.ts";
import { decide } from "./decide.ts";
import type { ClosingEvent, Decision, Removal, SessionEvent } from "./events.ts";
import { isClosing } from "./events.ts";
import type { LoadedSession, Mode } from "./mode.ts";
import type { SessionStore } from "./ports.ts";
import { UnreadableSession } from "./ports.ts";
import type { Presenter } from "./presenter.ts";
import { recorded } from "./recording.ts";
import type { Draft, Session } from "./session.ts";
import { rootId } from "./session.ts";

/** A session as it was read, with all else that a decision about it needs. */
export interface Subject {
  session: Session;
  context: DecisionContext;
}

export interface Verdict {
  subject: Subject;
  decision: Decision;
}

/** A session to delete. One that cannot be read has only its id. */
export type Closing =
  | { id: string; subject: Subject; removal: Removal }
  | { id: string; subject?: undefined; removal?: undefined };

export interface ReaderParts {
  games: readonly Game[];
  modes: readonly Mode[];
  store: SessionStore;
  clock: Clock;
}

export function loadedOf(subject: Subject, session = subject.session): LoadedSession {
  return { session, game: subject.context.game, mode: subject.context.mode };
}

/** Gathers what `decide` needs from the store and from memory, and asks it. */
export class SessionReader {
  constructor(
    private readonly parts: ReaderParts,
    private readonly presenter: Presenter,
    private readonly deadlines: Deadlines,
  ) {}

  /** Returns nothing if there is no such session. */
  async decide(id: string, event: SessionEvent): Promise<Verdict | undefined> {
    const subject = await this.read(id);
    return subject && { subject, decision: decideOn(subject, event) };
  }

  /** What to do with a session that is in a new one's way. `current` means that it stays. */
  async closingOf(
    id: string,
    replace?: (current: Session) => ClosingEvent | undefined,
  ): Promise<Closing | { current: Session } | undefined> {
    const subject = await this.read(id);
    // A finished session has given up its key and its run. A child still holds its id.
    if (!subject || (subject.session.result !== undefined && rootId(id) === id)) return undefined;
    const event = replace?.(subject.session);
    const removal = event && decideOn(subject, event);
    return removal?.type === "remove" ? { id, subject, removal } : { current: subject.session };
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

  private async read(id: string): Promise<Subject | undefined> {
    const { store, clock } = this.parts;
    const session = await store.find("id", id);
    if (!session) return undefined;
    const { game, mode } = this.load(session);
    const children: Session[] = [];
    for (const childId of mode.children?.ids(session) ?? []) {
      const child = await store.find("id", childId).catch(ignoreUnreadable);
      if (child) children.push(child);
    }
    const readings = { clock: this.deadlines.read(session), screen: this.presenter.read(session) };
    const now = clock.now();
    return { session, context: { game: recorded(game, now), mode, children, now, ...readings } };
  }
}

export function ignoreUnreadable(error: unknown): undefined {
  if (!(error instanceof UnreadableSession)) throw error;
}

/** A state that its own rules cannot even close counts as unreadable. */
function decideOn({ session, context }: Subject, event: SessionEvent): Decision {
  try {
    return decide(session, event, context);
  } catch (error) {
    throw isClosing(event) ? new UnreadableSession(session.id, error) : error;
  }
}
