export const COLUMN_LETTERS = "ABCDEFGHIJ";

/** Cells count from 0 in reading order. Rows and columns count from 0, from the top left. */
export type Cell = number;
export type Swap = readonly [from: Cell, to: Cell];
export type Line = readonly Cell[];

export const DIRECTIONS = ["left", "up", "down", "right"] as const;
export type Direction = (typeof DIRECTIONS)[number];

const OFFSETS: Record<Direction, readonly [rows: number, columns: number]> = {
  left: [0, -1],
  up: [-1, 0],
  down: [1, 0],
  right: [0, 1],
};

export const isDirection = (word: string): word is Direction =>
  DIRECTIONS.some((direction) => direction === word);

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** The shape of a board. */
export class Grid {
  readonly size: number;
  readonly rows: readonly Line[];
  readonly columns: readonly Line[];
  /** The rows, and then the columns. */
  readonly lines: readonly Line[];
  /** Each pair of neighbours once, from the top down, with the three lines that it touches. */
  readonly swaps: readonly { swap: Swap; lines: readonly Line[] }[];

  constructor(
    readonly width: number,
    readonly height: number,
    /** The shortest run that leaves a power gem. */
    readonly powerRun: number,
  ) {
    this.size = width * height;
    this.rows = upTo(height).map((row) => upTo(width).map((column) => this.cellAt(row, column)));
    this.columns = upTo(width).map((column) => upTo(height).map((row) => this.cellAt(row, column)));
    this.lines = [...this.rows, ...this.columns];
    this.swaps = upTo(this.size).flatMap((cell) =>
      [this.towards(cell, "right"), this.towards(cell, "down")]
        .filter((other) => other !== undefined)
        .map((other) => ({
          swap: [cell, other] as const,
          lines: this.lines.filter((line) => line.includes(cell) || line.includes(other)),
        })),
    );
  }

  toRow(cell: Cell): number {
    return Math.floor(cell / this.width);
  }

  toColumn(cell: Cell): number {
    return cell % this.width;
  }

  cellAt(row: number, column: number): Cell {
    return row * this.width + column;
  }

  has(row: number, column: number): boolean {
    return row >= 0 && row < this.height && column >= 0 && column < this.width;
  }

  /** "D4". */
  cellName(cell: Cell): string {
    return `${COLUMN_LETTERS[this.toColumn(cell)]}${this.toRow(cell) + 1}`;
  }

  /** "D4 D5", as a player would type it. */
  swapName([from, to]: Swap): string {
    return `${this.cellName(from)} ${this.cellName(to)}`;
  }

  /** The next cell that way, unless it is off the board. */
  towards(cell: Cell, direction: Direction): Cell | undefined {
    const [rows, columns] = OFFSETS[direction];
    const row = this.toRow(cell) + rows;
    const column = this.toColumn(cell) + columns;
    return this.has(row, column) ? this.cellAt(row, column) : undefined;
  }

  relation(a: Cell, b: Cell): "same" | "neighbours" | "diagonal" | "distant" {
    const rows = Math.abs(this.toRow(a) - this.toRow(b));
    const columns = Math.abs(this.toColumn(a) - this.toColumn(b));
    if (rows > 1 || columns > 1) return "distant";
    if (rows === 1 && columns === 1) return "diagonal";
    return a === b ? "same" : "neighbours";
  }
}

export const TIMED_GRID = new Grid(10, 10, 5);
/** Four buttons fit a phone's row, and seven rows leave room in a message for the controls. */
export const PUZZLE_GRID = new Grid(4, 7, 4);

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
