import { plain } from "../../ui/text.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { type Cell, COLUMN_LETTERS, type Grid, isDirection, type Swap } from "./grid.ts";

export const MAX_TYPED_LENGTH = 24;

const MAX_QUOTED_CELL = 6;

export type Command = "pause" | "save" | "load" | "start" | "hint" | "exit";
type Refusal = { refuse: Text };
export type Typed = { swap: Swap } | { command: Command } | Refusal;

export const COMMANDS: ReadonlyMap<string, Command> = new Map([
  ["p", "pause"],
  ["pause", "pause"],
  ["s", "save"],
  ["save", "save"],
  ["load", "load"],
  ["start", "start"],
  ["resume", "start"],
  ["hint", "hint"],
  ["esc", "exit"],
  ["exit", "exit"],
]);

// A cell, then perhaps a second cell or a word. The lookahead keeps "3444" in one piece.
const MOVE = /^([a-z]?\d+)(?!\d)[\s,\p{Dash}]*([a-z]?\d+|[a-z]+)?$/u;

/** Reads the modal's field. A swap that comes back is always between neighbours. */
export function readTyped(grid: Grid, typed: string): Typed {
  // A Turkish keyboard gives İ and ı for the letter I. Going through capitals turns ı into i.
  const words = typed.normalize("NFKD").replace(/\p{M}/gu, "").trim().toUpperCase().toLowerCase();
  const command = COMMANDS.get(words);
  if (command) return { command };
  const [, first, second] = (words.length <= MAX_TYPED_LENGTH && MOVE.exec(words)) || [];
  return first === undefined ? notAMove(typed) : readSwap(grid, first, second);
}

function readSwap(grid: Grid, first: string, second: string | undefined): Typed {
  const from = readCell(grid, first);
  if (typeof from !== "number") return from;
  if (second === undefined) {
    return { refuse: msg("match3.typed.oneGem", { cell: grid.cellName(from) }) };
  }
  const to = /\d/.test(second) ? readCell(grid, second) : readDirection(grid, from, second);
  return typeof to === "number" ? checkNeighbours(grid, from, to) : to;
}

function readCell(grid: Grid, word: string): Cell | Refusal {
  const number = Number(word.replace(/^[a-z]/, ""));
  if (/^\d/.test(word)) {
    if (number >= 1 && number <= grid.size) return number - 1;
    return {
      refuse: msg("match3.typed.numberOffBoard", { cell: shorten(word), cells: grid.size }),
    };
  }
  const name = word.toUpperCase();
  const column = COLUMN_LETTERS.indexOf(name.charAt(0));
  if (grid.has(number - 1, column)) return grid.cellAt(number - 1, column);
  return {
    refuse: msg("match3.typed.cellOffBoard", {
      cell: shorten(name),
      last: COLUMN_LETTERS.charAt(grid.width - 1),
      rows: grid.height,
    }),
  };
}

const shorten = (word: string): string =>
  word.length > MAX_QUOTED_CELL ? `${word.slice(0, MAX_QUOTED_CELL)}…` : word;

function readDirection(grid: Grid, from: Cell, word: string): Cell | Refusal {
  if (!isDirection(word)) {
    return { refuse: msg("match3.typed.notDirection", { word }) };
  }
  return (
    grid.towards(from, word) ?? {
      refuse: msg("match3.typed.overEdge", { cell: grid.cellName(from) }),
    }
  );
}

function checkNeighbours(grid: Grid, from: Cell, to: Cell): Typed {
  const related = grid.relation(from, to);
  if (related === "neighbours") return { swap: [from, to] };
  return {
    refuse: msg(`match3.typed.${related}`, { from: grid.cellName(from), to: grid.cellName(to) }),
  };
}

function notAMove(typed: string): Refusal {
  const shown = [...typed.trim()].slice(0, MAX_TYPED_LENGTH).join("");
  if (shown === "") return { refuse: msg("match3.typed.nothing") };
  return { refuse: msg("match3.typed.notMove", { typed: plain(shown) }) };
}
