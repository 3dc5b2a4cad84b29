import type { Frame } from "../../../playground/discord/index.ts";

// Nothing under record/ imports the bot's rules, views or ids: it reads frames as a player would.

export type Shown = Pick<Frame, "text" | "buttons" | "components">;

/** What every frame of a game tells. */
export interface Sight {
  /** Missing where the frame does not show it. The record then carries its own count. */
  score: number | undefined;
  ended: boolean;
  /** The bot says that it lost the game's clock, so this frame may stand in for a move. */
  interrupted: boolean;
  /** For a duel's public message. */
  duel?: DuelSight;
}

export interface DuelSight {
  /** In seat order, once play has begun. */
  sides: { name: string; score: number }[];
  /** Who is to move on a shared board. */
  turn: string | undefined;
  verdict: { winner: string | undefined; forfeit: boolean } | undefined;
}

/** A press of a board's button, or the answer to the question that one asked. */
export interface Move {
  id: bigint;
  by: string;
  /** Tells apart the frames of one game. */
  stamp: string;
  action: string;
  typed: string | undefined;
}

/** One game, as far as its frames give it away. */
export interface Reader<S extends Sight = Sight> {
  /** Every press counts, whichever frame it was made on. Otherwise a frame allows one move. */
  steady?: boolean;
  read(frame: Shown): S | undefined;
  /**
   * `after`, with all that is remembered, if just these `moves` can lead to it from `before`. Of the
   * moves `inDoubt`, the player cannot tell whether they were applied.
   */
  follow(before: S, moves: readonly Move[], after: S, inDoubt: readonly Move[]): S | undefined;
  /** Whether the game could have ended unseen with this score, given the moves left unanswered. */
  couldScore(last: S, unanswered: readonly Move[], score: number): boolean;
}

export function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits.replaceAll(",", ""));
}

export function moveButton(
  customId: string,
): { game: string; id: string; version: string; action: string } | undefined {
  const [route, game = "", id = "", version = "", action = ""] = customId.split(":");
  return route === "play" ? { game, id, version, action } : undefined;
}

export const actionOf = (customId: string): string => moveButton(customId)?.action ?? "";

/** Simon's buttons never change, so its frames differ in the id of their first block instead. */
export function stampOf(blocks: readonly { id?: number }[] | undefined, version = ""): string {
  return `${blocks?.[0]?.id}/${version}`;
}

/** One game, from the first frame of it that anyone saw. */
export interface Played {
  readonly id: string;
  /** As its buttons name it: a game's command, or "duel". */
  readonly game: string;
  readonly owner: string;
  /** The first game of a chain of saves and loads. */
  readonly run: string;
  /** Where its score belongs: with its run, unless it was shown to be practice. */
  readonly resultId: string;
  readonly isDaily: boolean;
  reader: Reader;
  sight: Sight;
  /** The words of its newest frame in play, and of its ending. Each is empty until one is seen. */
  liveText: string;
  endText: string;
  /** In a party. It is remembered, since the first frames after a restart may not say it. */
  round: number | undefined;
  stamp: string;
  readonly stamps: Set<string>;
  /** The moves that were sent and may yet turn out to have been applied. */
  open: Move[];
  /** The newest interaction whose token has shown a frame of it. */
  carrier: bigint;
  shownAt: number;
}
