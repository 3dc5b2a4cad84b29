import { type Cell, type Direction, TIMED_GRID as GRID, type Swap } from "../grid.ts";

const WINDOW_SIZE = 4;
/** One less than the size, so that windows overlap and each pair of neighbours lies in one. */
const WINDOW_STEP = WINDOW_SIZE - 1;
const LAST_START = GRID.width - WINDOW_SIZE;

/** The part of the board that the buttons mirror, known by its top left cell. */
export type Window = Cell;

export const MIDDLE_WINDOW: Window = GRID.cellAt(WINDOW_STEP, WINDOW_STEP);

const OFFSETS = Array.from({ length: WINDOW_SIZE }, (_, offset) => offset);
const spans = (start: number, index: number): boolean =>
  index >= start && index < start + WINDOW_SIZE;

export const showsRow = (window: Window, row: number): boolean => spans(GRID.toRow(window), row);
export const showsColumn = (window: Window, column: number): boolean =>
  spans(GRID.toColumn(window), column);
export const shows = (window: Window, cell: Cell): boolean =>
  showsRow(window, GRID.toRow(cell)) && showsColumn(window, GRID.toColumn(cell));

export const lastCell = (window: Window): Cell => window + GRID.cellAt(WINDOW_STEP, WINDOW_STEP);

export const windowRows = (window: Window): Cell[][] =>
  OFFSETS.map((row) => OFFSETS.map((column) => window + GRID.cellAt(row, column)));

const onwards = (start: number): number => (start === LAST_START ? 0 : start + WINDOW_STEP);
const back = (start: number): number => (start === 0 ? LAST_START : start - WINDOW_STEP);

/** The next position that way. It wraps around, so any position is at most two taps away. */
export function slid(window: Window, direction: Direction): Window {
  const [row, column] = [GRID.toRow(window), GRID.toColumn(window)];
  const step = direction === "right" || direction === "down" ? onwards : back;
  const isSideways = direction === "left" || direction === "right";
  return isSideways ? GRID.cellAt(row, step(column)) : GRID.cellAt(step(row), column);
}

/** A position that shows both gems: the present one if it does. */
export function windowOver(swap: Swap, present: Window): Window {
  if (swap.every((cell) => shows(present, cell))) return present;
  const first = Math.min(...swap);
  const start = (index: number): number => Math.min(index - (index % WINDOW_STEP), LAST_START);
  return GRID.cellAt(start(GRID.toRow(first)), start(GRID.toColumn(first)));
}
