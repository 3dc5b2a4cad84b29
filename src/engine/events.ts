import type { Db } from "../db/schema.ts";
import type { Ending, Step } from "../games/rules.ts";
import type { Block } from "../ui/blocks.ts";
import type { Move } from "../ui/custom-id.ts";
import type { Question } from "../ui/reply.ts";
import type { Text } from "../ui/translator.ts";
import type { EditToken } from "./ports.ts";
import type { Recorded } from "./recording.ts";
import type { Session } from "./session.ts";

/** Everything that can happen to a session. */
export type SessionEvent =
  | MoveEvent
  /** The session comes to a new message, and its old one is retired. */
  | { type: "resume" }
  /** An event that the mode defines. With `wantsBoard`, a finished session shows its ending. */
  | { type: "signal"; signal: unknown; wantsBoard?: boolean }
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
  /** The clicked message: the numeric id of its first block, and when Discord last changed it. */
  message?: { stamp?: number; changedAt: string };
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

/** What a mode's step may change about its session besides the state, as when a player joins. */
export type Changes = Partial<Pick<Session, "game" | "options" | "players" | "board" | "look">>;

export type AnyStep = Step<unknown, unknown, unknown> & { recorded?: Recorded; changes?: Changes };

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
  | { type: "commit"; step: AnyStep }
  /** Moves to a new message. With no step, any frames and clock carry on as they were. */
  | { type: "relocate"; step?: AnyStep }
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
  write?(db: Db): Promise<unknown>;
}

/** What came of an event. For "board", a caller that gave a target must reply with the blocks. */
export type Outcome =
  NoChange | { type: "board"; session: Session; blocks: Block[] } | { type: "removed" };

export const REMOVED: Outcome = { type: "removed" };
export const OVER: Outcome = { type: "reject", reason: "over" };

export function boardOutcome(session: Session, blocks: Block[]): Outcome {
  return { type: "board", session, blocks };
}

/** What `Sessions` tells those who listen. */
export interface SessionNews {
  committed: [Session];
  removed: [Session];
  throttled: [];
  /** Discord has taken a finished session's last frame. The token is that of its board. */
  endingShown: [Session, Promise<EditToken | undefined>];
}
