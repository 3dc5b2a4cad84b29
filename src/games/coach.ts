import type { Art } from "../ui/art.ts";
import type { Block } from "../ui/blocks.ts";
import type { MessageKey, Text, Translator } from "../ui/translator.ts";
import type { Input } from "./rules.ts";

/**
 * Explains a finished game, which is played again for it. Every function is pure. A coach judges
 * a move only by what its player could see at the time.
 *
 * Each of its messages also receives `who`, which is "you" for the player and "other" for a watcher.
 */
export interface Coach<State = unknown, Scene = unknown> {
  /** What one page of the review is called. */
  move: "move" | "try" | "round";
  /** What the measure of skill counts, and how to word an amount of it, given as `skill`. */
  skill: { measure: MessageKey; amount: MessageKey };
  /**
   * Is called after each turn, with the turns since its last comment. It gives none until they add
   * up to a move worth a page of the review, as when a second tap completes a swap.
   */
  judge(latest: Turn<State>, turns: readonly Turn<State>[]): MoveComment<Scene> | undefined;
  /** `scenes` are those of one player's moves. */
  summarise(scenes: readonly Scene[], first: State, last: State): Summary;
  /** The board, with the move marked. It may take up to 30 components and 3,400 characters. */
  view(scene: Scene, context: SceneContext): Block[];
}

/** One event of a game, with the states on either side of it. */
export interface Turn<State> {
  before: State;
  after: State;
  /** Missing when no move caused it, as when the time ran out. */
  input?: Input;
}

export interface MoveComment<Scene = unknown> {
  scene: Scene;
  /** What happened, in a sentence or two. */
  comment: Text;
  /** A better move. It is held back while others can still play the same daily. */
  advice?: Text;
  isMistake: boolean;
  /** How much it mattered, beside the game's other moves. The summary leaves out any with 0. */
  weight: number;
}

export interface Summary {
  /** A whole number, and higher is better. It is missing if the game gave nothing to judge. */
  skill?: number;
  /** With none, the review says that there were no moves. */
  lines: Text[];
}

export interface SceneContext {
  t: Translator;
  art: Art;
  narrow: boolean;
  showsAdvice: boolean;
  /** The `custom_id` of a button that does nothing. Each needs a name of its own. */
  inert(name: string): string;
}

export const percent = (part: number, whole: number): number => Math.round((100 * part) / whole);
