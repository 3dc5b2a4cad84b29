import { chunks, sum } from "../../../lib/collections.ts";
import type { Dice } from "../../random.ts";
import { type Gem, pack } from "../grid.ts";
import BOARDS from "./boards.json" with { type: "json" };
import { COLUMNS, EMPTY } from "./solver.ts";

/** Boards of one shape, one par and much the same difficulty. scripts/clear-boards.ts finds them. */
export interface Grade {
  /** How many gems stand in each column. */
  heights: readonly number[];
  par: number;
  /** Separated by spaces. See `encodeBoard`. */
  boards: string;
}

export type GradeName = keyof typeof BOARDS;

export const GRADES: Readonly<Record<GradeName, Grade>> = BOARDS;

const MAX_KINDS_ON_BOARD = 4;
const CODE_RADIX = 36;
/** The five kinds whose colours are furthest apart. */
const GEMS: readonly Gem[] = [0, 1, 2, 3, 4];

export const countPlaces = (heights: readonly number[]): number => sum(heights);

/** The kind of each gem in reading order is one digit of a number, which is written in base 36. */
export const encodeBoard = (kinds: readonly number[]): string =>
  Number.parseInt(kinds.join(""), MAX_KINDS_ON_BOARD).toString(CODE_RADIX);

export function decodeBoard(code: string, heights: readonly number[]): number[] {
  const digits = Number.parseInt(code, CODE_RADIX).toString(MAX_KINDS_ON_BOARD);
  return [...digits.padStart(countPlaces(heights), "0")].map(Number);
}

/** Stands the gems, which are given in reading order, in columns of these heights. */
export function layOut(gems: readonly Gem[], heights: readonly number[]): string {
  const rows = Math.max(...heights);
  const letters = [...pack(gems)];
  let board = "";
  for (let level = rows; level > 0; level--)
    for (const height of heights) board += height >= level ? letters.shift() : EMPTY;
  return board;
}

/** One of the grade's boards, in new colours and perhaps mirrored. Neither changes its par. */
export function pickBoard({ heights, boards }: Grade, dice: Dice): string {
  const colours = dice.shuffled(GEMS);
  const kinds = decodeBoard(dice.pick(boards.split(" ")), heights);
  const board = layOut(
    kinds.map((kind) => colours[kind] as Gem),
    heights,
  );
  if (dice.between(0, 1) === 0) return board;
  return chunks([...board], COLUMNS)
    .flatMap((row) => row.toReversed())
    .join("");
}
