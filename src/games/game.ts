import type { Block, Button, Question } from "../ui/blocks.ts";
import type { Random } from "./random.ts";

/**
 * What a game must provide. Every function is pure, and `State` is plain JSON: the session manager
 * stores it, keeps the clock, checks who may click, and records the result.
 */
export interface Game<State = unknown, Cue = unknown> {
  /** The slash command's name. It is stored and appears in buttons, so it never changes. */
  id: string;
  title: string;
  /** One line for the command list. */
  summary: string;
  /** A few lines of Markdown for /help. */
  help: string;
  ranking: Ranking;

  deal(setup: Setup): Step<State, Cue>;
  play(state: State, input: Input): Reaction<State, Cue>;
  /** Ends the game from outside: it was replaced, left for a day, or its board is gone. */
  quit(state: State): Ending<State>;
  view(state: State, context: ViewContext<Cue>): Block[];
  /** What the end of a solo game offers, if more than "Play again". */
  endButtons?(links: Links): Button[];

  /** A step's `wait` ran out. */
  expire?(state: State): Step<State, Cue>;
  /**
   * The bot lost track of a running clock (a restart, an outage). The step, if there is one, stands
   * in for the next click. `elapsed` is given only when a load stops a clock that is still running.
   */
  recover?(state: State, elapsed?: number): Step<State, Cue> | undefined;
  /** Discord throttled a `show`. Returns a step that needs fewer edits. */
  throttled?(state: State): Step<State, Cue>;
  /** Nothing has happened yet, so the game is replaced without asking and leaves no result. */
  isBlank?(state: State): boolean;

  /** Buttons keep their ids from frame to frame, and every distinct click is a move. */
  steadyButtons?: boolean;
  /** Every tone the game can play. A game with tones gets a voice connection when played solo. */
  tones?: readonly Tone[];
  /** Duels share one board, in turns. Without this, they are a race on two boards of one seed. */
  turns?: Turns<State>;
  /** Lets players save and load. Summarises a save for the list: "Score 340 · 2:41 left". */
  describeSave?(state: State): string;
}

export interface Ranking {
  best: "highest" | "lowest";
  /** Each has its own table. The first is the default. */
  variants: readonly Variant[];
  /** What a score counts, for a chart's axis: "tries". */
  unit: string;
  /** A score in words: "7 tries". */
  describe(score: number): string;
}

export interface Variant {
  id: string;
  label: string;
  /** What a player adds to the command to play it, such as "mode:full". */
  option?: string;
  /** A daily challenge can end in this variant. */
  daily?: boolean;
}

export interface Turns<State> {
  /** The seat whose turn it is. */
  seat(state: State): number;
  /** Points by seat. Most wins. */
  points(state: State): readonly number[];
}

export type Slot = "solo" | "daily" | "duel";

/** The slash command's options as text, such as `{ style: "strip" }`. Any may be missing. */
export type Options = Readonly<Record<string, string>>;

export interface Setup {
  random: Random;
  options: Options;
  slot: Slot;
  /** 2 on a board shared in turns, otherwise 1. */
  seats: number;
  /** The player has already pressed a button to start, so skip any title screen. */
  skipTitleScreen: boolean;
}

/** The action of a button that gives up. It is the one move allowed out of turn. */
export const QUIT = "quit";

export interface Input {
  /** What the view passed to `move`. Old boards and odd clients may send anything. */
  action: string;
  /** What the player typed, when this answers a question asked for the same action. */
  text?: string;
  seat: number;
  /** When the click was made, by Discord's clock. Compare it only with other values of `at`. */
  at: number;
  /** Milliseconds of the last step's `wait` used up, not counting stalls on Discord's side. */
  elapsed: number;
}

/** A refusal is a private line and a question is a modal. Neither changes the game or its clock. */
export type Reaction<State, Cue = unknown> =
  Step<State, Cue> | { refuse: string } | { ask: Question };

export interface Step<State, Cue = unknown> {
  state: State;
  /** Frames to play before the board comes to rest. Clicks meanwhile are ignored. */
  show?: readonly Frame<Cue>[];
  /** Milliseconds until `expire`, from when Discord accepts the board at rest. */
  wait?: number;
  tone?: Tone;
  /** Also keep this state in the player's automatic save. The step must not have a `wait`. */
  save?: boolean;
  /** Ends the game. */
  result?: Result;
}

export type Ending<State> = { state: State; result: Result };

export interface Frame<Cue = unknown> {
  /** Handed to the view while this frame is up. */
  cue: Cue;
  ms: number;
  /** Played one after another from the start of the frame. */
  tones?: readonly Tone[];
}

export interface Tone {
  hertz: number;
  ms: number;
}

export interface Result {
  outcome: "won" | "lost" | "quit";
  variant: string;
  score: number;
  /** Whether the score may set a best or a rank. */
  ranked: boolean;
  /** A few emoji that sum up the run and give away nothing of the deal. */
  picture: string;
  /** How a duel ended for each seat. Only the duel that wraps a game sets it. */
  seats?: readonly SeatResult[];
}

export interface SeatResult {
  outcome: "won" | "lost" | "drawn";
  score: number;
}

export interface Player {
  id: string;
  /** The player's own text: pass it through `plain` before it goes in a message. */
  name: string;
}

/** The `custom_id`s that lead out of a board. */
export interface Links {
  /** Starts a new game with the same options, in place of this one. */
  start: string;
  /** Takes the buttons off a finished board. */
  close: string;
  /** Opens the player's latest save. */
  load: string;
  /** Runs the handler of that name in the game's command file. */
  to(button: string): string;
}

export interface ViewContext<Cue = unknown> {
  slot: Slot;
  players: readonly Player[];
  /** The `custom_id` for an action. Actions are short and hold no colon. */
  move(action: string): string;
  links: Links;
  /** Set while a frame of a show is up. */
  cue?: Cue;
  now: number;
  /** As in `Input`. Above 0 only when a board is drawn again with its clock running. */
  elapsed: number;
  /** Loaded from an outdated save, so the result will not be ranked. */
  practice: boolean;
  /** The `custom_id` that names the save holding this very state, if there is one. */
  nameSave?: string;
  /** Why the player hears nothing, in one line. */
  silence?: string;
}
