import type { Cell, Swap } from "../grid.ts";
import type { Crush } from "../position.ts";
import { SHORTEST_RUN } from "../runs.ts";

// Clear's moves and its exact search. A search visits thousands of boards, so they are held as bits.

export const COLUMNS = 4;
/** A seventh row would fill a message's 40 components, and leave none for a duel or the journey. */
export const MAX_ROWS = 6;
/** Stands for an empty cell in a stored board, whose other cells are letters. See `pack`. */
export const EMPTY = ".";

const FIRST_LETTER = "a".charCodeAt(0);
/** The bits of the two right-hand columns, from which a run can reach three cells to the left. */
const RUN_STARTS = 0x333333;
/** The bits of every column but the leftmost. */
const HAS_LEFT_NEIGHBOUR = 0x777777;

/**
 * One set of bits for each kind of gem. Bit 0 is the bottom right cell, and the bits go on in
 * reverse reading order, so that gems fall towards bit 0 on a board of any height.
 */
export type Bits = readonly number[];

export interface Move {
  /** The bits of the two cells that are swapped. */
  pair: number;
  after: Bits;
}

export function toBits(board: string): Bits {
  const bits: number[] = [];
  for (const [cell, letter] of [...board].entries()) {
    if (letter === EMPTY) continue;
    const kind = letter.charCodeAt(0) - FIRST_LETTER;
    bits[kind] = (bits[kind] ?? 0) | toBit(cell, board.length);
  }
  return Array.from(bits, (gems) => gems ?? 0);
}

export function toBoard(bits: Bits, size: number): string {
  const letters = Array.from({ length: size }, (_, cell) => {
    const kind = bits.findIndex((gems) => gems & toBit(cell, size));
    return kind === -1 ? EMPTY : String.fromCharCode(FIRST_LETTER + kind);
  });
  return letters.join("");
}

const toBit = (cell: Cell, size: number): number => 1 << (size - 1 - cell);

const toCells = (bits: number, size: number): Cell[] =>
  Array.from({ length: size }, (_, cell) => cell).filter((cell) => bits & toBit(cell, size));

export const toSwap = ({ pair }: Move, size: number): Swap => toCells(pair, size) as [Cell, Cell];

function findOccupied(bits: Bits): number {
  let occupied = 0;
  for (const gems of bits) occupied |= gems;
  return occupied;
}

export const isCleared = (bits: Bits): boolean => findOccupied(bits) === 0;

/** The gems of one kind that lie in a run. */
function findRunBits(gems: number): number {
  const across = gems & (gems >> 1) & (gems >> 2) & RUN_STARTS;
  const up = gems & (gems >> COLUMNS) & (gems >> (2 * COLUMNS));
  return across | (across << 1) | (across << 2) | up | (up << COLUMNS) | (up << (2 * COLUMNS));
}

export function findCrushed(bits: Bits): number {
  let crushed = 0;
  for (const gems of bits) crushed |= findRunBits(gems);
  return crushed;
}

/** A kind moves only if it holds one of the two cells and not the other. */
function swapBits(gems: number, pair: number): number {
  const held = gems & pair;
  return held === 0 || held === pair ? gems : gems ^ pair;
}

/** Removes the crushed gems and lets the others fall, in place. */
function crush(bits: number[], crushed: number): void {
  let occupied = findOccupied(bits) & ~crushed;
  let falling: number;
  do {
    falling = occupied & (~occupied << COLUMNS);
    for (let kind = 0; kind < bits.length; kind++) {
      const gems = (bits[kind] as number) & occupied;
      bits[kind] = (gems & ~falling) | ((gems & falling) >> COLUMNS);
    }
    occupied = (occupied & ~falling) | (falling >> COLUMNS);
  } while (falling !== 0);
}

/** Plays a swap of two gems until the board is still. It has no crushes if it makes no run. */
export function playSwap(board: string, [from, to]: Swap): { board: string; crushes: Crush[] } {
  const size = board.length;
  const bits = toBits(board).map((gems) => swapBits(gems, toBit(from, size) | toBit(to, size)));
  const crushes: Crush[] = [];
  for (let crushed = findCrushed(bits); crushed !== 0; crushed = findCrushed(bits)) {
    crushes.push({ board: toBoard(bits, size), cells: toCells(crushed, size) });
    crush(bits, crushed);
  }
  return { board: toBoard(bits, size), crushes };
}

/** Every swap of two gems that makes a run, with the board that it leaves. */
export function listMoves(bits: Bits): Move[] {
  const occupied = findOccupied(bits);
  const moves: Move[] = [];
  addMoves(moves, bits, occupied & (occupied >> 1) & HAS_LEFT_NEIGHBOUR, 1);
  addMoves(moves, bits, occupied & (occupied >> COLUMNS), COLUMNS);
  return moves;
}

/** Tries each of `cells` with the cell that lies `step` bits above it. */
function addMoves(moves: Move[], bits: Bits, cells: number, step: number): void {
  for (let untried = cells; untried !== 0; untried &= untried - 1) {
    const lowest = untried & -untried;
    const pair = lowest | (lowest << step);
    let crushed = 0;
    for (const gems of bits) if (gems & pair) crushed |= findRunBits(swapBits(gems, pair));
    if (crushed === 0) continue;
    const after = bits.map((gems) => swapBits(gems, pair));
    for (; crushed !== 0; crushed = findCrushed(after)) crush(after, crushed);
    moves.push({ pair, after });
  }
}

/** Whether some kind has too few gems left for a run, so that the board can never be cleared. */
export function hasStrandedGems(bits: Bits): boolean {
  return bits.some((gems) => {
    let rest = gems;
    for (let removed = 1; removed < SHORTEST_RUN; removed++) rest &= rest - 1;
    return gems !== 0 && rest === 0;
  });
}

/** An exact search, which remembers every board that it has met. */
export class Solver {
  private readonly known = new Map<string, number>();

  /** The fewest moves that clear the board, or `Infinity` if none do. */
  countMoves(bits: Bits): number {
    if (isCleared(bits)) return 0;
    if (hasStrandedGems(bits)) return Number.POSITIVE_INFINITY;
    const key = bits.join();
    let fewest = this.known.get(key);
    if (fewest === undefined) {
      fewest = 1 + Math.min(...listMoves(bits).map(({ after }) => this.countMoves(after)));
      this.known.set(key, fewest);
    }
    return fewest;
  }

  /** A shortest solution. It is empty if the board is cleared already, or cannot be cleared. */
  solve(board: string): Swap[] {
    const solution: Swap[] = [];
    let bits = toBits(board);
    for (let left = this.countMoves(bits); left > 0 && Number.isFinite(left); left--) {
      const move = listMoves(bits).find(({ after }) => this.countMoves(after) === left - 1) as Move;
      solution.push(toSwap(move, board.length));
      bits = move.after;
    }
    return solution;
  }
}
