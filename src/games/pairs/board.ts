/** What a tile shows when it is up: a picture's name, or a card such as "7" or "7-hearts". */
export type Face = string;

/** Rows of faces. The last may be short. Players know a tile by its number, counted from 1. */
export type Board = readonly (readonly Face[])[];

export const FIRST_TILE = 1;

export const countColumns = (board: Board): number => board[0]?.length ?? 0;

export function lastTile(board: Board): number {
  return board.reduce((count, row) => count + row.length, 0);
}

export function listTiles(board: Board): number[] {
  return Array.from({ length: lastTile(board) }, (_, index) => index + FIRST_TILE);
}

export function findRow(board: Board, tile: number): number {
  return Math.floor((tile - FIRST_TILE) / countColumns(board));
}

export function findColumn(board: Board, tile: number): number {
  return (tile - FIRST_TILE) % countColumns(board);
}

export function tileAt(board: Board, row: number, column: number): number {
  return row * countColumns(board) + column + FIRST_TILE;
}

export function isValidTile(board: Board, tile: number): boolean {
  return Number.isInteger(tile) && tile >= FIRST_TILE && tile <= lastTile(board);
}

export function faceAt(board: Board, tile: number): Face {
  const face = board[findRow(board, tile)]?.[findColumn(board, tile)];
  if (face === undefined) throw new RangeError(`The board has no tile ${tile}.`);
  return face;
}

export function swapTiles(board: Board, one: number, other: number): Board {
  return board.map((faces, row) =>
    faces.map((face, column) => {
      const tile = tileAt(board, row, column);
      return tile === one ? faceAt(board, other) : tile === other ? faceAt(board, one) : face;
    }),
  );
}
