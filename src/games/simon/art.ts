import type { Piece } from "../../ui/art.ts";
import { piece } from "../../ui/art.ts";
import type { Colour } from "./rules.ts";

export interface PadArt {
  resting: Piece;
  lit: Piece;
  /** While another pad is lit. */
  dim: Piece;
}

const pad = (colour: Colour, shape: string): PadArt => ({
  resting: piece(`simon/${colour}`, shape),
  lit: piece(`simon/${colour}-lit`, "💡"),
  dim: piece(`simon/${colour}-dim`, "⚫"),
});

/** Each pad has its own shape, for players who cannot tell the colours apart. */
export const PADS: Readonly<Record<Colour, PadArt>> = {
  green: pad("green", "🟢"),
  red: pad("red", "🔺"),
  yellow: pad("yellow", "⭐"),
  blue: pad("blue", "🟦"),
};

export const SIGNS = {
  start: piece("simon/start", "▶️"),
  playing: piece("simon/centre-idle", "🎵"),
  watch: piece("simon/centre-watch", "👀"),
  turn: piece("simon/centre-turn", "👆"),
} as const;

export const SIMON_ART: readonly Piece[] = [
  ...Object.values(PADS).flatMap(({ resting, lit, dim }) => [resting, lit, dim]),
  ...Object.values(SIGNS),
];
