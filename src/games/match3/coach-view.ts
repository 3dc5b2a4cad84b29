import { type Block, text } from "../../ui/blocks.ts";
import type { SceneContext } from "../coach.ts";
import { gemAt, UNSEEN, unpack } from "./gems.ts";
import type { Cell, Grid, Swap } from "./grid.ts";
import { COLUMN_LABELS, EMPTY_CELL, gemPiece, type Mark, ROW_LABELS } from "./look.ts";

/** A board this narrow fits a phone in large emoji. */
const MAX_LARGE_WIDTH = 4;
const EDGE = { picked: "👆", hint: "💡", none: "▪️" } as const;
const PLAYED_ROW = "👈";

/** What a page of the review draws. */
export interface SwapScene {
  grid: Grid;
  board: string;
  played?: Swap;
  better?: Swap;
}

/**
 * The board before a swap, with that swap marked and any better one beside it. Our art marks each
 * gem. Unicode cannot, so it marks the rows and columns at the board's edges.
 */
export function viewSwap(scene: SwapScene, { t, art, showsAdvice }: SceneContext): Block[] {
  const { grid, played } = scene;
  const better = showsAdvice ? scene.better : undefined;
  const board = unpack(scene.board);
  const markWhere = (isThere: (cell: Cell) => boolean): Mark & keyof typeof EDGE => {
    if (better?.some(isThere)) return "hint";
    return played?.some(isThere) ? "picked" : "none";
  };
  const gem = (cell: Cell): string =>
    gemAt(board, cell) === UNSEEN
      ? EMPTY_CELL
      : art.inText(
          gemPiece(
            gemAt(board, cell),
            markWhere((it) => it === cell),
          ),
        );
  const rowLabels = ROW_LABELS.map((label, row) => {
    const mark = art.isDrawn ? "none" : markWhere((cell) => grid.rowOf(cell) === row);
    return { picked: PLAYED_ROW, hint: EDGE.hint, none: art.inText(label) }[mark];
  });
  const columns = COLUMN_LABELS.slice(0, grid.width);
  const footer = columns.map(
    (_, column) => EDGE[markWhere((cell) => grid.columnOf(cell) === column)],
  );
  const lines = [
    columns.map(art.inText).join(""),
    ...grid.rows.map((cells, row) => cells.map(gem).join("") + rowLabels[row]),
    ...(art.isDrawn ? [] : [footer.join("")]),
  ];
  const key = (swap: Swap, mark: "picked" | "hint"): string =>
    art.isDrawn ? art.inText(gemPiece(gemAt(board, swap[0]), mark)) : EDGE[mark];
  const legend = [
    ...(played ? [t("coach.gems.playedKey", { mark: key(played, "picked") })] : []),
    ...(better ? [t("coach.gems.betterKey", { mark: key(better, "hint") })] : []),
  ];
  const size = grid.width <= MAX_LARGE_WIDTH ? "## " : "";
  return [
    text(...lines.map((line) => size + line)),
    ...(legend.length > 0 ? [text(`-# ${legend.join(" · ")}`)] : []),
  ];
}
