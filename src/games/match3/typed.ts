import { plain } from "../../ui/text.ts";
import {
  CELLS,
  type Cell,
  COLUMN_LETTERS,
  cellAt,
  cellName,
  type Direction,
  isDirection,
  isOnBoard,
  relation,
  SIZE,
  type Swap,
  towards,
} from "./grid.ts";

export const MAX_TYPED_LENGTH = 24;

export type Command = "pause" | "save" | "load" | "start" | "hint" | "exit";
type Refusal = { refuse: string };
export type Typed = { swap: Swap } | { command: Command } | Refusal;

const COMMANDS: ReadonlyMap<string, Command> = new Map([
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
export function readTyped(typed: string): Typed {
  const words = typed.normalize("NFKC").trim().toLowerCase();
  const command = COMMANDS.get(words);
  if (command) return { command };
  const [, first, second] = (words.length <= MAX_TYPED_LENGTH && MOVE.exec(words)) || [];
  return first === undefined ? notAMove(typed) : readSwap(first, second);
}

function readSwap(first: string, second: string | undefined): Typed {
  const from = readCell(first);
  if (typeof from !== "number") return from;
  if (second === undefined) {
    return { refuse: `${cellName(from)} is one gem. Add its neighbour, or a direction.` };
  }
  const to = /\d/.test(second) ? readCell(second) : readDirection(from, second);
  return typeof to === "number" ? checkNeighbours(from, to) : to;
}

function readCell(word: string): Cell | Refusal {
  const number = Number(word.replace(/^[a-z]/, ""));
  if (/^\d/.test(word)) {
    if (number >= 1 && number <= CELLS) return number - 1;
    return { refuse: `Cell ${word} is off the board: cells go from 1 to ${CELLS}.` };
  }
  const name = word.toUpperCase();
  const column = COLUMN_LETTERS.indexOf(name.charAt(0));
  if (isOnBoard(number - 1, column)) return cellAt(number - 1, column);
  return { refuse: `${name} is off the board: columns go from A to J, rows from 1 to ${SIZE}.` };
}

function readDirection(from: Cell, word: string): Cell | Refusal {
  if (!isDirection(word)) {
    return { refuse: `"${word}" is not a direction. Use up, down, left or right.` };
  }
  return towards(from, word) ?? overTheEdge(from, word);
}

function overTheEdge(from: Cell, direction: Direction): Refusal {
  const name = cellName(from);
  return { refuse: `${name} ${direction} is off the board: ${name} is at the edge.` };
}

function checkNeighbours(from: Cell, to: Cell): Typed {
  const pair = `${cellName(from)} and ${cellName(to)}`;
  const rule = "Swap two gems that are side by side, or one above the other.";
  switch (relation(from, to)) {
    case "neighbours":
      return { swap: [from, to] };
    case "same":
      return { refuse: `${pair} are the same cell. ${rule}` };
    case "diagonal":
      return { refuse: `${pair} are diagonal. ${rule}` };
    case "distant":
      return { refuse: `${pair} are too far apart. ${rule}` };
  }
}

function notAMove(typed: string): Refusal {
  const shown = [...typed.trim()].slice(0, MAX_TYPED_LENGTH).join("");
  const cause = shown === "" ? "Nothing was typed." : `"${plain(shown)}" is not a move.`;
  return { refuse: `${cause} Type two neighbours, like \`D4 D5\`, \`D4 down\` or \`34 44\`.` };
}
