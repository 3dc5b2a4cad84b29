export const SIZE = 10;
export const CELLS = SIZE * SIZE;
export const COLUMN_LETTERS = "ABCDEFGHIJ";

/** 0 to 99 in reading order. Rows and columns count from 0, from the top left. */
export type Cell = number;
export type Swap = readonly [from: Cell, to: Cell];

export const DIRECTIONS = ["left", "up", "down", "right"] as const;
export type Direction = (typeof DIRECTIONS)[number];

const OFFSETS: Record<Direction, readonly [rows: number, columns: number]> = {
  left: [0, -1],
  up: [-1, 0],
  down: [1, 0],
  right: [0, 1],
};

export const rowOf = (cell: Cell): number => Math.floor(cell / SIZE);
export const columnOf = (cell: Cell): number => cell % SIZE;
export const cellAt = (row: number, column: number): Cell => row * SIZE + column;

/** "D4". */
export const cellName = (cell: Cell): string =>
  `${COLUMN_LETTERS[columnOf(cell)]}${rowOf(cell) + 1}`;

/** "D4 D5", as a player would type it. */
export const swapName = ([from, to]: Swap): string => `${cellName(from)} ${cellName(to)}`;

export const isOnBoard = (row: number, column: number): boolean =>
  row >= 0 && row < SIZE && column >= 0 && column < SIZE;

export const isDirection = (word: string): word is Direction =>
  DIRECTIONS.some((direction) => direction === word);

/** The cell that far away, unless it is off the board. */
export function towards(cell: Cell, direction: Direction, distance = 1): Cell | undefined {
  const [rows, columns] = OFFSETS[direction];
  const row = rowOf(cell) + rows * distance;
  const column = columnOf(cell) + columns * distance;
  return isOnBoard(row, column) ? cellAt(row, column) : undefined;
}

export function relation(a: Cell, b: Cell): "same" | "neighbours" | "diagonal" | "distant" {
  const rows = Math.abs(rowOf(a) - rowOf(b));
  const columns = Math.abs(columnOf(a) - columnOf(b));
  if (rows > 1 || columns > 1) return "distant";
  if (rows === 1 && columns === 1) return "diagonal";
  return a === b ? "same" : "neighbours";
}

/** Each pair of neighbours, once. */
export const ALL_SWAPS: readonly Swap[] = Array.from({ length: CELLS }).flatMap((_, cell) =>
  [towards(cell, "right"), towards(cell, "down")]
    .filter((other) => other !== undefined)
    .map((other): Swap => [cell, other]),
);
