import type { Piece } from "../../ui/art.ts";
import { piece } from "../../ui/art.ts";
import { FIRST_TILE } from "./board.ts";

const MAX_TILES = 16;

function numberedBacks(...over: string[]): Piece[] {
  return Array.from({ length: MAX_TILES }, (_, index) => {
    const label = String(index + FIRST_TILE);
    return piece([`backs/${label}`, ...over], label, { label });
  });
}

export const BACKS: readonly Piece[] = numberedBacks();
export const LOCKED_BACKS: readonly Piece[] = numberedBacks("backs/locked");

export function backOf(tile: number, isLocked: boolean): Piece {
  return requirePiece((isLocked ? LOCKED_BACKS : BACKS)[tile - FIRST_TILE], tile);
}

export function requirePiece(art: Piece | undefined, what: string | number): Piece {
  if (!art) throw new RangeError(`There is no art for ${what}.`);
  return art;
}
