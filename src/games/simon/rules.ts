import { dice, type Random } from "../random.ts";

export const COLOURS = ["green", "red", "yellow", "blue"] as const;
export type Colour = (typeof COLOURS)[number];

export type Style = "lights" | "strip";

/** A press this soon after the last one may have had a tap before it that Discord dropped. */
const MISSED_TAP_MS = 1000;
/** The strip of a longer sequence would pass the number of emoji that a message can show. */
export const LAST_ROUND = 150;

export interface Simon {
  random: Random;
  style: Style;
  /** Empty until the game starts. */
  sequence: readonly Colour[];
  /** How many of the sequence the player has repeated in this turn. */
  position: number;
  /** The time of the last right press in this turn. */
  pressedAt?: number;
  /** The one missed tap of the game has been used. */
  forgiven: boolean;
  /** What the board has to add about the last step. */
  note?: "missed-tap" | "throttled" | "restarted";
  end?: "wrong" | "timeout" | "quit" | "won";
}

export function newGame(random: Random, style: Style): Simon {
  return { random, style, sequence: [], position: 0, forgiven: false };
}

export function isColour(action: string): action is Colour {
  return (COLOURS as readonly string[]).includes(action);
}

export function addColour(game: Simon): Simon {
  const roll = dice(game.random);
  const sequence = [...game.sequence, roll.pick(COLOURS)];
  return { ...restartTurn(game), sequence, random: roll.state() };
}

export function restartTurn(game: Simon): Simon {
  return { ...game, position: 0, pressedAt: undefined, note: undefined };
}

export function press(game: Simon, colour: Colour, at: number): Simon {
  const { sequence, position } = game;
  if (colour !== sequence[position]) {
    return looksLikeMissedTap(game, colour, at)
      ? { ...game, forgiven: true, note: "missed-tap" }
      : { ...game, end: "wrong" };
  }
  if (position + 1 < sequence.length) {
    return { ...game, position: position + 1, pressedAt: at, note: undefined };
  }
  return sequence.length === LAST_ROUND ? { ...game, end: "won" } : addColour(game);
}

function looksLikeMissedTap(game: Simon, colour: Colour, at: number): boolean {
  const quick = game.pressedAt !== undefined && at - game.pressedAt <= MISSED_TAP_MS;
  return !game.forgiven && quick && colour === game.sequence[game.position + 1];
}

export function roundsCompleted({ sequence, end }: Simon): number {
  return end === "won" ? sequence.length : Math.max(0, sequence.length - 1);
}
