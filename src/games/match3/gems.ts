import type { Cell, Swap } from "./grid.ts";

export const MIN_KINDS = 5;
export const DEFAULT_KINDS = 6;
export const MAX_KINDS = 8;

/** A plain gem is its kind, 0 to 7. A power gem is its kind plus `MAX_KINDS`. */
export type Gem = number;
/** One gem for each cell. */
export type Board = readonly Gem[];

/** Stands for a gem still to come. It joins no run. */
export const UNSEEN: Gem = -1;

export const toKind = (gem: Gem): number => gem % MAX_KINDS;
export const isPower = (gem: Gem): boolean => gem >= MAX_KINDS;
export const powerGem = (kind: number): Gem => kind + MAX_KINDS;

export const gemAt = (board: Board, cell: Cell): Gem => board[cell] as Gem;
export const kindAt = (board: Board, cell: Cell): number => toKind(gemAt(board, cell));

export function swapped(board: Board, [from, to]: Swap): Gem[] {
  const next = [...board];
  next[from] = gemAt(board, to);
  next[to] = gemAt(board, from);
  return next;
}

// Saves last for ever, so these letters keep their meaning. Capitals are power gems.
const LETTERS = "abcdefghABCDEFGH";

/** A board as it is stored: one letter a cell. */
export function pack(board: Board): string {
  let letters = "";
  for (const gem of board) letters += LETTERS[gem];
  return letters;
}

export function unpack(letters: string): Board {
  const board: Gem[] = [];
  for (const letter of letters) board.push(LETTERS.indexOf(letter));
  return board;
}
