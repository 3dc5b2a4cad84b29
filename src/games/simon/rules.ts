import { type Dice, dice, type Random } from "../random.ts";
import { hasTwist, listMarks, type SimonLevel } from "./levels.ts";

/** In the toy's places: the top row from left to right, and then the bottom row. */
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
  /** Discord has throttled this game's edits, so each tune is now written out until Ready. */
  isThrottled?: boolean;
  /** The written tune is on the board. */
  awaitsReady?: boolean;
  level?: SimonLevel;
  /** Empty until the game starts. */
  sequence: readonly Colour[];
  /** How many colours at the start of the sequence are left out of this round's show. */
  unshown?: number;
  /** The order of the pads, once they have changed places. */
  pads?: readonly Colour[];
  /** How many of the sequence the player has repeated in this turn. */
  position: number;
  /** The time of the last right press in this turn. */
  pressedAt?: number;
  /** The one missed tap of the game has been used. */
  forgiven: boolean;
  forgivenInRound?: number;
  /** What the board has to add about the last step. */
  note?: "missed-tap" | "throttled" | "restarted";
  end?: "wrong" | "timeout" | "quit" | "won";
}

export function newGame(random: Random, style: Style, level?: SimonLevel): Simon {
  return { random, style, level, sequence: [], position: 0, forgiven: false };
}

export function isColour(action: string): action is Colour {
  return (COLOURS as readonly string[]).includes(action);
}

/** How many colours that round has. Rounds count from 1, and round 0 has none. */
export function roundLength({ level }: Simon, round: number): number {
  if (!level || round === 0) return round;
  const { start, step } = level.settings;
  return Math.min(start + (round - 1) * step, level.stars.three);
}

/** The round that has this many colours. */
function findRound({ level }: Simon, length: number): number {
  if (!level || length === 0) return length;
  const { start, step } = level.settings;
  return Math.max(0, Math.ceil((length - start) / step)) + 1;
}

export const currentRound = (game: Simon): number => findRound(game, game.sequence.length);

export const lastRound = (game: Simon): number =>
  findRound(game, game.level?.stars.three ?? LAST_ROUND);

export function roundsCompleted(game: Simon): number {
  return game.end === "won" ? currentRound(game) : Math.max(0, currentRound(game) - 1);
}

/** The length of the longest sequence that the player has repeated. */
export const coloursRepeated = (game: Simon): number => roundLength(game, roundsCompleted(game));

export function countStars(game: Simon): number {
  if (!game.level || game.end === "quit") return 0;
  return listMarks(game.level).filter((mark) => coloursRepeated(game) >= mark).length;
}

/** The sequence in the order in which it must be pressed. */
export function listDue({ level, sequence }: Simon): readonly Colour[] {
  return hasTwist(level, "backwards") ? sequence.toReversed() : sequence;
}

export function nextRound(game: Simon): Simon {
  const { level } = game;
  const roll = dice(game.random);
  const sequence = hasTwist(level, "fresh") ? [] : [...game.sequence];
  const length = roundLength(game, currentRound(game) + 1);
  while (sequence.length < length)
    sequence.push(roll.pick(level ? listFairColours(sequence) : COLOURS));
  const padsMove = hasTwist(level, "moving") && game.sequence.length > 0;
  return {
    ...restartTurn(game),
    sequence,
    unshown: hasTwist(level, "newOnly") ? game.sequence.length : undefined,
    pads: padsMove ? movePads(game.pads ?? COLOURS, roll) : undefined,
    random: roll.state(),
  };
}

/** Stars must not come from an easy deal, so a level repeats no colour or pair straight away. */
function listFairColours(sequence: readonly Colour[]): Colour[] {
  const last = sequence.at(-1);
  const endOfPair = sequence.at(-3) === last ? sequence.at(-2) : undefined;
  return COLOURS.filter((colour) => colour !== last && colour !== endOfPair);
}

/** Every pad gets a new place. */
function movePads(pads: readonly Colour[], roll: Dice): Colour[] {
  for (;;) {
    const moved = roll.shuffled(pads);
    if (moved.every((colour, place) => colour !== pads[place])) return moved;
  }
}

export function restartTurn(game: Simon): Simon {
  return { ...game, position: 0, pressedAt: undefined, note: undefined, awaitsReady: undefined };
}

export function press(game: Simon, colour: Colour, at: number): Simon {
  const { sequence, position } = game;
  if (colour !== listDue(game)[position]) {
    return looksLikeMissedTap(game, colour, at)
      ? { ...game, forgiven: true, forgivenInRound: currentRound(game), note: "missed-tap" }
      : { ...game, end: "wrong" };
  }
  if (position + 1 < sequence.length) {
    return { ...game, position: position + 1, pressedAt: at, note: undefined };
  }
  return currentRound(game) === lastRound(game) ? { ...game, end: "won" } : nextRound(game);
}

function looksLikeMissedTap(game: Simon, colour: Colour, at: number): boolean {
  const quick = game.pressedAt !== undefined && at - game.pressedAt <= MISSED_TAP_MS;
  return !game.forgiven && quick && colour === listDue(game)[game.position + 1];
}
