import type { Piece } from "../../ui/art.ts";
import { piece } from "../../ui/art.ts";
import { BACKS, requirePiece } from "../pairs/art.ts";
import type { Face } from "../pairs/board.ts";
import { FIRST_TILE } from "../pairs/board.ts";
import { RANKS, STANDARD } from "./rules.ts";

const CARDS = STANDARD.pairs * 2;
// Discord refuses the playing-card characters as emoji, and its spade is lost on a dark button.
const SUIT = "♥️";

const file = (rank: Face): string => `cards/${rank.toLowerCase()}`;

const FRONTS = new Map<Face, Piece>(
  RANKS.map((rank) => [rank, piece(file(rank), rank, { label: rank, emoji: SUIT })]),
);

/** Each face at each position, for when every card is showing and the player must still pick one. */
const NUMBERED = new Map<Face, Piece[]>(
  RANKS.map((rank) => [
    rank,
    Array.from({ length: CARDS }, (_, index) => {
      const tile = index + FIRST_TILE;
      return piece([file(rank), `positions/${tile}`], rank, { label: `${tile}: ${rank}` });
    }),
  ]),
);

export const cardArt = (rank: Face): Piece => requirePiece(FRONTS.get(rank), rank);

export const numberedCardArt = (rank: Face, tile: number): Piece =>
  requirePiece(NUMBERED.get(rank)?.[tile - FIRST_TILE], `${rank} at ${tile}`);

export const CONCENTRATION_ART: readonly Piece[] = [
  ...FRONTS.values(),
  ...BACKS.slice(0, CARDS),
  ...[...NUMBERED.values()].flat(),
];
