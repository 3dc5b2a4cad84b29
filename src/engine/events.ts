import type { Db } from "../db/schema.ts";
import type { Ending, Step } from "../games/rules.ts";
import type { Block } from "../ui/blocks.ts";
import type { Move } from "../ui/custom-id.ts";
import type { Question } from "../ui/reply.ts";
import type { Text } from "../ui/translator.ts";
import type { StepExtras } from "./mode.ts";
import type { GameEvent } from "./recording.ts";
import type { Session } from "./session.ts";

/** Everything that can happen to a session. */
export type SessionEvent =
  | MoveEvent
  /** The session comes to a new message, and its old one is retired. */
  | { type: "resume" }
  /** An event that the mode defines. With `wantsBoard`, a finished session shows its ending. */
  | { type: "signal"; signal: unknown; wantsBoard?: boolean }
  /** The time that the mode asked for has come, or one of the session's children has changed. */
  | { type: "wake" }
  | TimerEvent
  | ClosingEvent;

/** A click on a board, or the answer to a question that a click asked. */
export interface MoveEvent {
  type: "move";
  move: Move;
  playerId: string;
  interactionId: string;
  text?: string;
  /** When it was made, by Discord's clock. */
  at: number;
  /** The numeric id of the clicked message's first block. */
  stamp?: number;
  /** When that message took on what it shows, by the same clock as `at`. */
  shownAt?: number;
}

/** These carry the version that they are about, and are ignored if a move has come since. */
export interface TimerEvent {
  type: "expire" | "throttled" | "boardLost" | "idle";
  version: number;
}

/** Each of these deletes the session, unless it can go on without the one who leaves. A `notice` replaces its board. */
export type ClosingEvent =
  /** Ends it with its score kept. */
  | { type: "quit" }
  /** Keeps it for later if its mode can, and otherwise discards it. */
  | { type: "suspend"; notice: Text }
  | { type: "leave"; playerId: string; notice: Text };

export function isClosing({ type }: SessionEvent): boolean {
  return type === "quit" || type === "suspend" || type === "leave" || type === "idle";
}

export type AnyStep = Step<unknown, unknown, unknown> & StepExtras;

/** Why an event was turned away. */
export type Rejection = "stranger" | "over" | "moved" | "elsewhere";

/** The decisions that change nothing. They reach the caller as they are. */
export type NoChange =
  | { type: "refuse"; text: Text }
  | { type: "ask"; question: Question }
  | { type: "reject"; reason: Rejection }
  | { type: "ignore" };

export type Decision =
  | NoChange
  | { type: "commit"; step: AnyStep; event?: GameEvent }
  /** Moves to a new message. With no step, any frames and clock carry on as they were. */
  | { type: "relocate"; step?: AnyStep; event?: GameEvent }
  /** A wake found nothing to do, so only the time of the next one is stored. */
  | { type: "sleep" }
  /** Draws the board as it stands, because the player clicked on an outdated one. */
  | { type: "redraw" }
  /** Sends the last frame of a finished session, which never reached Discord. */
  | { type: "resendFinalFrame" }
  | Removal;

/** Deletes the session. Its board shows the ending if there is one, and otherwise the notice. */
export interface Removal {
  type: "remove";
  notice: Text;
  ending?: Ending<unknown, unknown>;
  event?: GameEvent;
  write?(db: Db): Promise<unknown>;
}

/** What came of an event. For "board", a caller that gave a target must reply with the blocks. */
export type Outcome =
  NoChange | { type: "board"; session: Session; blocks: Block[] } | { type: "removed" };

export const IGNORED: Outcome = { type: "ignore" };
export const REMOVED: Outcome = { type: "removed" };
export const OVER: Outcome = { type: "reject", reason: "over" };

export function boardOutcome(session: Session, blocks: Block[]): Outcome {
  return { type: "board", session, blocks };
}

/** What `Sessions` tells those who count its work. A feature uses effects instead. */
export interface SessionNews {
  committed: [Session];
  throttled: [];
}
