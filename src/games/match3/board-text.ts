import type { Art, Piece } from "../../ui/art.ts";
import { gemAt, unpack } from "./gems.ts";
import { type Cell, TIMED_GRID as GRID } from "./grid.ts";
import { COLUMN_LABELS, gemPiece, type Mark, ROW_LABELS } from "./look.ts";
import type { State } from "./state.ts";
import { shows, showsColumn, showsRow } from "./window.ts";

const OUTSIDE_WINDOW = "▪️";
const CHANGED_COLUMN = "🔺";
const PICKED_COLUMN = "👆";
const PICKED_ROW = "👈";

/**
 * The board, never more than eleven emoji wide, which is all that a phone has room for. Row numbers
 * come last, where their width cannot push the columns out of line. Our art marks each cell.
 * Unicode cannot, so it marks the rows and columns at the board's edges.
 */
export function boardText(state: State, art: Art): string {
  const board = unpack(state.board);
  const lines = GRID.rows.map((cells, row) => {
    const gems = cells.map((cell) => art.inText(gemPiece(gemAt(board, cell), markOf(state, cell))));
    return gems.join("") + rowLabel(state, row, art);
  });
  const header = COLUMN_LABELS.map((label) => art.inText(label)).join("");
  return [header, ...lines, ...(art.isDrawn ? [] : [columnMarks(state)])].join("\n");
}

function markOf({ window, picked, hint, changed }: State, cell: Cell): Mark {
  const hasChanged = changed?.includes(cell);
  if (!shows(window, cell)) return hasChanged ? "changed" : "none";
  if (cell === picked) return "picked";
  if (hint?.swap.includes(cell)) return "hint";
  return hasChanged ? "windowChanged" : "window";
}

function rowLabel({ window, picked }: State, row: number, art: Art): string {
  const label = art.inText(ROW_LABELS[row] as Piece);
  if (art.isDrawn) return label;
  if (picked !== undefined && GRID.rowOf(picked) === row) return PICKED_ROW;
  return showsRow(window, row) ? label : ` ${row + 1}`;
}

function columnMarks({ window, picked, changed = [] }: State): string {
  const marks = COLUMN_LABELS.map(({ unicode }, column) => {
    if (picked !== undefined && GRID.columnOf(picked) === column) return PICKED_COLUMN;
    if (showsColumn(window, column)) return unicode;
    return changed.some((cell) => GRID.columnOf(cell) === column) ? CHANGED_COLUMN : OUTSIDE_WINDOW;
  });
  return marks.join("");
}
