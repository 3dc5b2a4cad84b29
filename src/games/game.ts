import type { Art, Piece } from "../ui/art.ts";
import type { Block, Button } from "../ui/blocks.ts";
import type { MessageKey, Text, Translator } from "../ui/translator.ts";
import type { Coach } from "./coach.ts";
import { LEVEL_VARIANT, type Level, type Levels } from "./level.ts";
import type { Random } from "./random.ts";
import type { Result, Rules, Step } from "./rules.ts";

/**
 * What a game provides. Every function is pure, and `State` is plain JSON. The engine stores the
 * state, keeps the clock and checks who may click. The optional parts, here and in `Rules`, are
 * capabilities: leave out those that the game does not need.
 */
export interface Game<State = unknown, Cue = unknown> extends Rules<State, Cue> {
  /** The slash command's name. It is stored and appears in buttons, so it never changes. */
  id: string;
  title: Text;
  /** One of `ICONS`, for menus and tables. */
  icon: Piece;
  /** One line for the command list. It names the game if the command's name does not. */
  summary: Text;
  /** A few lines of Markdown for /help. */
  help: Text;
  /** Introduces the game in /play and /help. Without it, they show `summary` and `help`. */
  lesson?: Lesson;
  ranking: Ranking;
  /** Raise it whenever the same state and input would give another state. By default it is 1. */
  rulesVersion?: number;

  deal(setup: Setup): Step<State, Cue>;
  progress(state: State): Progress;
  view(state: State, context: ViewContext<Cue>): Block[];

  /** Every piece of our art that the view may show, apart from the shared icons. */
  art?: readonly Piece[];
  /** What the end of a solo game offers, in place of "Play again". "Top 10" follows them. */
  endButtons?(links: Links, t: Translator): Button[];
  /** The time limit of a party's round, if three minutes are too few. */
  partyMinutes?: number;
  /** Lets players save and load solo games. */
  saves?: Saves<State>;
  /** Lets the journey and the dailies deal this game as a level. */
  levels?: Levels;
  /** Puts Review on every ending. */
  coach?: Coach<State>;
  /** Makes a match share one board, in turns. Without it, a match is a race on separate boards. */
  turns?: Turns<State>;
  /** Lets a whole channel play on one board. Read it with `asRelay`. */
  relay?: RelayGame;
}

/** The parts of a game that differ in its relay. Its `turns` must have `elimination`. */
export type RelayGame<State = unknown, Cue = unknown> = Rules<State, Cue> &
  Pick<Game<State, Cue>, "title" | "ranking" | "deal" | "progress" | "view" | "coach" | "turns">;

export const asRelay = (game: Game): Game => ({ ...game, ...game.relay });

export interface Lesson {
  /** What the player does, in about 25 letters. */
  tagline: Text;
  /** The rule in three steps. The second shows the goal, and stands for the game in a list. */
  examples: readonly [Example, Example, Example];
}

/** A row of the game's own pieces, and one sentence about it. */
export interface Example {
  pieces: readonly Piece[];
  caption: Text;
}

/** How a game stands at any moment. */
export interface Progress {
  score: number;
  variant: string;
  /** False on a title screen. Such a game is replaced without asking, and leaves no result. */
  started: boolean;
  /** How much of a game with a fixed length is behind the player, for others to watch. */
  completed?: { done: number; of: number };
}

export type Best = "highest" | "lowest";

/** What a score means. Read it with `findScoring`, since a variant or a level may have its own. */
export interface Scoring {
  best: Best;
  /** What a score counts, for a chart's axis: "tries". */
  unit: MessageKey;
  /** Words a score, which it receives as `count`: "7 tries". */
  score: MessageKey;
}

export interface Ranking extends Scoring {
  /** Each has its own table. The first is the default. */
  variants: readonly Variant[];
  /** For the game's levels, if their scores count something else than the game's. */
  levelScoring?: Scoring;
}

export interface Variant {
  id: string;
  label: Text;
  /** What a player adds to the command to play it, such as "mode:full". */
  option?: string;
  /** If its scores count something else than the game's. */
  scoring?: Scoring;
}

export interface Saves<State> {
  /** One line for the list of saves: "Score 340 · 2:41 left". */
  describe(state: State): Text;
  /** The state to save when the game is put away with its clock `elapsedMs` into a step. */
  suspend(state: State, elapsedMs: number): State;
  /** Whether its moves can be taken back, so that advice on an earlier move would still be of use. */
  canUndo?(state: State): boolean;
}

export interface Turns<State> {
  /** Whether the most points win, or the fewest. */
  best: Best;
  /** The seat whose turn it is. */
  seat(state: State): number;
  /** The points of each seat. */
  points(state: State): readonly number[];
  /** The board to show when a forfeit ends the match early. */
  reveal(state: State): State;
  /** For a game that puts players out by its own rules, and goes on without them. */
  elimination?: Elimination<State>;
}

export interface Elimination<State> {
  /** The seat that has won, if the game was played to a win. */
  findWinner(state: State): number | undefined;
  /** Takes a seat off the board for good. The later seats move up by one. */
  remove(state: State, seat: number): Step<State>;
}

/** The way in which a game is played. Results are filed under it. */
export type Slot = "solo" | "daily" | "journey" | "duel" | "party" | "relay";

/** The slash command's options as text, such as `{ style: "strip" }`. Any may be missing. */
export type Options = Readonly<Record<string, string>>;

export interface Setup {
  random: Random;
  options: Options;
  slot: Slot;
  /** How many players share this board. */
  seats: number;
  /** The player has already pressed a button to start. */
  skipTitleScreen: boolean;
  /** Others get this deal on boards of their own, so luck in where a player taps should not count. */
  isFair?: boolean;
  /** It takes the place of any option that would choose a variant. */
  level?: Level;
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
  /** Takes itself and the game's other buttons off a finished board. */
  close: string;
  /** Opens /play. */
  games: string;
  /** Opens the player's saves. */
  load: string;
  /** Runs the handler of that name in the game's command file. */
  to(button: string): string;
}

export interface ViewContext<Cue = unknown> {
  t: Translator;
  art: Art;
  /** The player has asked for no more than four buttons to a row. */
  narrow: boolean;
  slot: Slot;
  players: readonly Player[];
  /** The `custom_id` for an action of up to 50 characters. */
  move(action: string): string;
  links: Links;
  /** Set while one of a step's frames is on screen. */
  cue?: Cue;
  now: number;
  /** As in `Input`. It is above 0 only when a board is drawn again with its clock running. */
  elapsed: number;
  /** The game was loaded from an outdated save, so its result will not be ranked. */
  practice: boolean;
  /** The `custom_id` that gives a name to the save of this very state, if there is such a save. */
  nameSave?: string;
  /** The player's best score, on the ending of a solo game. */
  best?: number;
  /** One line about the sound, such as why there is none. */
  soundNote?: Text;
}

export function findScoring({ ranking }: Game, variant: string): Scoring {
  if (variant === LEVEL_VARIANT) return ranking.levelScoring ?? ranking;
  return ranking.variants.find(({ id }) => id === variant)?.scoring ?? ranking;
}

export function describeScore(game: Game, variant: string, score: number): Text {
  return { key: findScoring(game, variant).score, values: { count: score } };
}

/** The score, signed so that a lower number is always better. */
export function sortKey(best: Best, score: Result["score"]): number {
  return best === "lowest" ? score : 0 - score;
}
