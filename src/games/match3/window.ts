import {
  type Cell,
  cellAt,
  columnOf,
  type Direction,
  rowOf,
  SIZE,
  type Swap,
  towards,
} from "./grid.ts";

const WINDOW_SIZE = 4;
/** One less than the size, so that windows overlap and each pair of neighbours lies in one. */
const WINDOW_STEP = WINDOW_SIZE - 1;
const LAST_START = SIZE - WINDOW_SIZE;

/** The part of the board that the buttons mirror, known by its top left cell. */
export type Window = Cell;

export const MIDDLE_WINDOW: Window = cellAt(WINDOW_STEP, WINDOW_STEP);

const OFFSETS = Array.from({ length: WINDOW_SIZE }, (_, offset) => offset);
const spans = (start: number, index: number): boolean =>
  index >= start && index < start + WINDOW_SIZE;

export const showsRow = (window: Window, row: number): boolean => spans(rowOf(window), row);
export const showsColumn = (window: Window, column: number): boolean =>
  spans(columnOf(window), column);
export const shows = (window: Window, cell: Cell): boolean =>
  showsRow(window, rowOf(cell)) && showsColumn(window, columnOf(cell));

export const lastCell = (window: Window): Cell => window + cellAt(WINDOW_STEP, WINDOW_STEP);

export const windowRows = (window: Window): Cell[][] =>
  OFFSETS.map((row) => OFFSETS.map((column) => window + cellAt(row, column)));

/** The next position that way, unless the window is at that edge. */
export function slid(window: Window, direction: Direction): Window | undefined {
  const next = towards(window, direction, WINDOW_STEP);
  if (next === undefined) return undefined;
  return rowOf(next) <= LAST_START && columnOf(next) <= LAST_START ? next : undefined;
}

/** A position that shows both gems: the present one if it does. */
export function windowOver(swap: Swap, present: Window): Window {
  if (swap.every((cell) => shows(present, cell))) return present;
  const first = Math.min(...swap);
  const start = (index: number): number => Math.min(index - (index % WINDOW_STEP), LAST_START);
  return cellAt(start(rowOf(first)), start(columnOf(first)));
}
