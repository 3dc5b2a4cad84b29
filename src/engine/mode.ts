import type { ZodType } from "zod";
import type { Db } from "../db/schema.ts";
import type { Game, ViewContext } from "../games/game.ts";
import type { Reaction, Rules, Step } from "../games/rules.ts";
import type { Block } from "../ui/blocks.ts";
import type { MessageKey, Text, Translator } from "../ui/translator.ts";
import type { ClockReading } from "./deadlines.ts";
import type { Effect } from "./effects.ts";
import type { Session } from "./session.ts";

type EndOf<S extends Session> = Exclude<S["result"], undefined>;
/** What brought a step about: a player's move, the mode's own signal, or anything else. */
export type Cause = "move" | "signal" | "other";
export type StepOf<S extends Session> = Step<S["state"], unknown, EndOf<S>> & StepExtras;

/** What a mode's own step may say besides what a game's does. */
export interface StepExtras {
  /** What it changes about its session besides the state, as when a player joins. */
  changes?: Partial<Pick<Session, "game" | "options" | "players" | "board" | "look" | "recording">>;
  /** The game's state before the step, if the game's own rules made it. Such a step is recorded. */
  playedFrom?: unknown;
  /** A wake changed nothing that the board shows, so the board is not edited. */
  isSilent?: boolean;
}

/**
 * One way to play any game, such as alone or in turns. The engine knows no mode by name. Every
 * method is pure: to write, it returns a function that the engine runs in its own transaction.
 */
export interface Mode<S extends Session = Session> {
  /** It is stored with each session, so it never changes. */
  id: string;
  /** Names the mode's sessions in buttons and metrics. By default, that is the game's id. */
  tag?: string;
  /** Checks the parts of a stored session that only this mode understands. */
  schema: ZodType<Pick<S, "data" | "state" | "result">>;

  /** By default, the session's state is the game's own, and the game's rules run it. */
  rules?(session: S, context: ModeContext): Rules<S["state"], unknown, EndOf<S>>;
  /** The whole message: the game's own view, and whatever the mode puts around it. */
  render(session: S, game: Game, context: BoardContext): Block[];

  /** The session's `data` after a step. By default it stays as it is. */
  nextData?(before: S, step: StepOf<S>, context: ModeContext, cause: Cause): S["data"];
  /** What to store with a step, such as its result. The function returns the final `data`. */
  onCommit?(change: Change<S>): ((db: Db) => Promise<S["data"]>) | undefined;
  /** What must happen once a step is stored. `change.after` is the session as it was stored. */
  effects?(change: Change<S>): Effect[];
  /** Answers an event that the mode itself defines. */
  onSignal?(
    session: S,
    signal: unknown,
    context: ModeContext,
  ): Reaction<S["state"], unknown, EndOf<S>> | undefined;
  /** When the engine should next call `onWake`. The time is stored, so it holds across a restart. */
  wakeAt?(session: S): number | undefined;
  /** Catches up with the time and the children. It may be called early, or twice. */
  onWake?(session: S, context: ModeContext): StepOf<S> | undefined;
  /** The state to go on from, if the bot was restarted while the session waited for a wake. */
  afterDowntime?(session: S, now: number): S["state"];
  /**
   * Ends a shared session that one player leaves for good, or takes them out of its `players`. By
   * default, it is simply deleted. Any process may call this, so a session that goes on is then
   * woken by the process that shows it.
   */
  onLeave?(session: S, seat: number, context: ModeContext): StepOf<S>;
  /** How to keep a session that has to go, if it can be taken up again later. */
  suspend?(session: S, context: ModeContext): Suspension | undefined;

  /** For a mode whose sessions have children. Each step of a child wakes its parent. */
  children?: {
    /** A child is deleted by the step that ends its parent or takes it off this list. */
    ids(session: S): string[];
    /** What its board then shows, if it was unfinished. */
    lastFrame(t: Translator, parent: S, child: Session, game: Game): Block[];
    /** What a message that was waiting for a board says once the parent has ended. */
    endNotice: MessageKey;
    /** One line for a child's board. `parent` is as it was last stored, and costs no read. */
    caption?(t: Translator, parent: S, child: Session, game: Game, now: number): string;
  };
  /** The least time between two edits. Of the steps stored meanwhile, only the last is shown. */
  editGapMs?: number;
  /** A session whose message is deleted waits for a new board. By default, it is quit. */
  outlivesBoard?: boolean;
  /** Whether the game's notes may be played in a voice channel. */
  isAudible?(session: S): boolean;
}

export interface ModeContext {
  game: Game;
  /** The child sessions that exist, as they stand at this moment. */
  children: readonly Session[];
  clock: ClockReading;
  /** This is the first event since a restart, so `afterDowntime` has just been applied. */
  wasDown?: boolean;
  now: number;
}

/** The part of a game's `ViewContext` that the engine knows. */
export type BoardContext = Pick<
  ViewContext,
  "t" | "art" | "narrow" | "move" | "cue" | "now" | "elapsed" | "soundNote"
> & {
  games: readonly Game[];
  /** What the parent has to say on this board. */
  caption?: string;
};

export interface Change<S extends Session> {
  game: Game;
  before: S;
  after: S;
  step: StepOf<S>;
  children: readonly Session[];
  now: number;
}

export interface Suspension {
  /** What the board says in place of the game. */
  notice: Text;
  write(db: Db): Promise<unknown>;
}

/** A session, with the game and the mode that it names. */
export interface LoadedSession {
  session: Session;
  game: Game;
  mode: Mode;
}
