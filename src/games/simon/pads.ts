import { chunks } from "../../lib/collections.ts";
import { type Piece, piece, UNICODE_ART } from "../../ui/art.ts";
import { type Button, type ButtonColour, button, type Row, row } from "../../ui/blocks.ts";
import type { ViewContext } from "../game.ts";
import { COLOURS, type Colour } from "./rules.ts";

// The pads and the written tune. They know no game state, so that any Simon board can use them.

interface Pad {
  resting: Piece;
  lit: Piece;
  /** While the lights play, and this one is off. */
  dim: Piece;
  /** Fills the button. Discord has no yellow button, so this is all the colour that Yellow has. */
  square: string;
  button: ButtonColour;
  accent: number;
}

const pieces = (colour: Colour, shape: string): Pick<Pad, "resting" | "lit" | "dim"> => ({
  resting: piece(`simon/${colour}`, shape),
  lit: piece(`simon/${colour}-lit`, "💡"),
  dim: piece(`simon/${colour}-dim`, "⚫"),
});

/** Each pad has its own shape, for players who cannot tell the colours apart. */
export const PADS: Readonly<Record<Colour, Pad>> = {
  green: { ...pieces("green", "🟢"), square: "🟩", button: "green", accent: 0x35cf6e },
  red: { ...pieces("red", "🔺"), square: "🟥", button: "red", accent: 0xff4757 },
  yellow: { ...pieces("yellow", "⭐"), square: "🟨", button: "grey", accent: 0xffd23e },
  blue: { ...pieces("blue", "🟦"), square: "🟦", button: "blue", accent: 0x3d96ff },
};

export const SIMON_ART: readonly Piece[] = Object.values(PADS).flatMap(({ resting, lit, dim }) => [
  resting,
  lit,
  dim,
]);

/** The accent of a board on which no pad is lit. */
export const UNLIT_ACCENT = 0x4e5058;

/**
 * All emoji are equally wide, so a pad keeps its width when this takes the place of its squares.
 * It is white because black ones would stand out more than a lit Yellow in the light theme.
 */
const UNLIT_SQUARE = "▫️";
const SQUARES = { wide: 3, narrow: 2 };
/** So many colours fit on one line of a phone. */
const PER_LINE = { shapes: 8, shortNames: 3, longNames: 2 };
const MAX_SHORT_NAME = 6;
/** The ids of any more of our emoji would not fit in a message. */
const MAX_DRAWN = 100;

type Words = Pick<ViewContext, "t" | "art">;

export interface PadsLook {
  /** The button between the two rows of pads. */
  middle: Button;
  order?: readonly Colour[];
  lit?: Colour;
  /** Every pad but the lit one loses its colour. */
  isDark?: boolean;
  /** Dark pads keep their coloured shapes, because a player is about to press one. */
  keepsShapes?: boolean;
  isDisabled?: boolean;
}

/** A pad's action is its colour. No look changes the size of a pad. */
export function drawPads(
  { middle, order = COLOURS, lit, isDark, keepsShapes, isDisabled }: PadsLook,
  { t, art, narrow, move }: Pick<ViewContext, "t" | "art" | "narrow" | "move">,
): Row[] {
  const pads = order.map((colour) => {
    const pad = PADS[colour];
    const look = colour === lit ? "lit" : isDark ? "dim" : "resting";
    const square = look === "dim" ? UNLIT_SQUARE : pad.square;
    return button(move(colour), {
      ...art.onButton(look === "dim" && keepsShapes ? pad.resting : pad[look]),
      label: art.isDrawn
        ? square.repeat(narrow ? SQUARES.narrow : SQUARES.wide)
        : t(`simon.colour.${colour}`),
      colour: look === "dim" ? "grey" : pad.button,
      disabled: isDisabled,
    });
  });
  return [row(...pads.slice(0, 2)), row(middle), row(...pads.slice(2))];
}

export function nameColour(colour: Colour, { t, art }: Words): string {
  return `${art.inText(PADS[colour].resting)} ${t(`simon.colour.${colour}`)}`;
}

/** Breaks its own lines, because Discord would break one between a shape and its name. */
export function writeTune(tune: readonly Colour[], words: Words): string[] {
  const lines = chunks(tune, countPerLine(words));
  if (!words.art.isDrawn)
    return lines.map((line) => line.map((colour) => nameColour(colour, words)).join(", "));
  const art = tune.length > MAX_DRAWN ? UNICODE_ART : words.art;
  return lines.map((line) => line.map((colour) => art.inText(PADS[colour].resting)).join(" "));
}

export function countTuneLines(length: number, words: Words): number {
  return Math.ceil(length / countPerLine(words));
}

function countPerLine({ t, art }: Words): number {
  if (art.isDrawn) return PER_LINE.shapes;
  const areShort = COLOURS.every((colour) => t(`simon.colour.${colour}`).length <= MAX_SHORT_NAME);
  return areShort ? PER_LINE.shortNames : PER_LINE.longNames;
}
