import type { Dice } from "../random.ts";

/** What a tile shows when it is up: a picture's name or a card's rank. */
export type Face = string;

/** Rows of faces. Players know a tile by its number, counted along the rows from 1. */
export type Board = readonly (readonly Face[])[];

export const FIRST_TILE = 1;

/** Lays out every face twice, with each arrangement as likely as any other. */
export function fillBoard(faces: readonly Face[], columns: number, dice: Dice): Board {
  const tiles = dice.shuffled([...faces, ...faces]);
  return Array.from({ length: tiles.length / columns }, (_, row) =>
    tiles.slice(row * columns, (row + 1) * columns),
  );
}

function width(board: Board): number {
  return board[0]?.length ?? 0;
}

export function lastTile(board: Board): number {
  return board.length * width(board);
}

export function rowOf(board: Board, tile: number): number {
  return Math.floor((tile - FIRST_TILE) / width(board));
}

export function columnOf(board: Board, tile: number): number {
  return (tile - FIRST_TILE) % width(board);
}

export function tileAt(board: Board, row: number, column: number): number {
  return row * width(board) + column + FIRST_TILE;
}

export function isValidTile(board: Board, tile: number): boolean {
  return Number.isInteger(tile) && tile >= FIRST_TILE && tile <= lastTile(board);
}

export function faceOf(board: Board, tile: number): Face {
  const face = board[rowOf(board, tile)]?.[columnOf(board, tile)];
  if (face === undefined) throw new RangeError(`The board has no tile ${tile}.`);
  return face;
}

export function isPair(board: Board, one: number, other: number): boolean {
  return one !== other && faceOf(board, one) === faceOf(board, other);
}

export function pairsAmong(board: Board, tiles: readonly number[]): number {
  return tiles.length - new Set(tiles.map((tile) => faceOf(board, tile))).size;
}
