import type { Question } from "../ui/reply.ts";
import type { Text } from "../ui/translator.ts";

/** The pure state machine that the engine runs. A game is one, and so is a match. */
export interface Rules<State = unknown, Cue = unknown, End = Result> {
  play(state: State, input: Input): Reaction<State, Cue, End>;
  /** Ends play from outside: the game was replaced, was left for a day, or lost its board. */
  quit(state: State): Ending<State, End>;
  progress(state: State): { started: boolean };

  /** Needed when any step has a `timeoutMs`. */
  timer?: {
    /** The step's time ran out. */
    expire(state: State): Step<State, Cue, End>;
    /**
     * The bot lost track of the clock, as in a restart. The step takes the place of the next click.
     * With no step, that click is played as usual.
     */
    recover(state: State): Step<State, Cue, End> | undefined;
  };
  /** For steps with `frames`. */
  animation?: {
    /** Buttons keep their ids from frame to frame, and every distinct click is a move. */
    stableIds: boolean;
    /** Discord throttled the frames. Returns a step that needs fewer edits. */
    onThrottled?(state: State): Step<State, Cue, End>;
  };
  /** A solo game with sound gets a voice connection. */
  sound?: {
    /** Every tone that the game can play. */
    tones: readonly Tone[];
  };
}

/** The action of a button that gives up. It is the one move allowed out of turn. */
export const QUIT = "quit";

export interface Input {
  /** What the view passed to `move`. Validate it, since old boards can send anything. */
  action: string;
  /** What the player typed, when this answers a question that the same action asked. */
  text?: string;
  seat: number;
  /** When the click was made, by Discord's clock. */
  at: number;
  /** How many milliseconds of the last step's time are used. Discord's own stalls do not count. */
  elapsed: number;
}

/** A refusal is a private line and a question is a form. Neither changes the game or its clock. */
export type Reaction<State, Cue = unknown, End = Result> =
  Step<State, Cue, End> | { refuse: Text } | { ask: Question };

export interface Step<State, Cue = unknown, End = Result> {
  state: State;
  /** Frames to play before the board waits for a click. Clicks during them are ignored. */
  frames?: readonly Frame<Cue>[];
  /** Milliseconds until `timer.expire`, counted from when Discord accepts the waiting board. */
  timeoutMs?: number;
  tone?: Tone;
  /** Notes to play in place of `tone`. Like frames, they bring the bot into the voice channel. */
  tune?: readonly Tone[];
  /** Also keep this state as an automatic save. The step must not have a `timeoutMs`. */
  save?: boolean;
  /** Ends the game. */
  result?: End;
}

export type Ending<State, End = Result> = { state: State; result: End };

export interface Frame<Cue = unknown> {
  /** The view receives it while this frame is on screen. */
  cue: Cue;
  ms: number;
  /** Played one after another from the start of the frame. */
  tones?: readonly Tone[];
}

export interface Tone {
  hertz: number;
  ms: number;
}

/** A game that was given up before it had any score is no loss, and a solo one is not counted. */
export const isUntouched = ({ outcome, score }: Result): boolean =>
  outcome === "quit" && score === 0;

export interface Result {
  outcome: "won" | "lost" | "quit";
  variant: string;
  score: number;
  /** Whether the score may set a best or a rank. */
  ranked: boolean;
  /** From 0 to 3, for a level. */
  stars?: number;
  /** A few emoji that sum up the run and give away nothing of the deal. */
  picture: string;
}
