import { sum } from "../../lib/collections.ts";
import { type Block, text } from "../../ui/blocks.ts";
import { msg } from "../../ui/translator.ts";
import { type MoveComment, percent, type SceneContext, type Summary, type Turn } from "../coach.ts";
import type { Input } from "../rules.ts";
import { COLUMN_LABELS, EMPTY_CELL, gemPiece, MARK_KEYS, type Mark, ROW_LABELS } from "./art.ts";
import { bestVisibleMove, POINTS_PER_GEM, visiblePoints } from "./cascade.ts";
import type { Cell, Grid, Swap } from "./grid.ts";
import { gemAt, UNSEEN, unpack } from "./grid.ts";
import { type Position, readGemAction, swapByTap } from "./position.ts";
import { SHORTEST_RUN } from "./runs.ts";
import { readTyped } from "./typed.ts";

/** A move is a mistake when a better one in sight was worth at least one more run. */
const MISTAKE_POINTS = SHORTEST_RUN * POINTS_PER_GEM;
/** A windfall is worth a mention in the summary only if no mistake was a tenth as large. */
const LUCK_WEIGHT = 0.1;

export interface JudgedSwap extends SwapScene {
  /** What the move was worth with the gems that were on the board. */
  taken: number;
  /** What the best move was worth with those gems. */
  available: number;
  /** What the move scored once the new gems had fallen. */
  scored: number;
}

export function judgeSwap(
  grid: Grid,
  { before, after, input }: Turn<Position>,
): MoveComment<JudgedSwap> | undefined {
  const swap = input && after.moves > before.moves ? findSwap(grid, before, input) : undefined;
  if (!swap) return undefined;
  const board = unpack(before.board);
  const played = { swap, points: visiblePoints(grid, board, swap) };
  const best = bestVisibleMove(grid, board);
  const scored = after.score - before.score;
  const [missed, luck] = [best.points - played.points, scored - played.points];
  const values = { swap: grid.swapName(swap), points: played.points, best: best.points };
  const skill = msg(missed > 0 ? "coach.gems.lesser" : "coach.gems.best", values);
  return {
    scene: {
      grid,
      board: before.board,
      played: swap,
      better: missed > 0 ? best.swap : undefined,
      taken: played.points,
      available: best.points,
      scored,
    },
    comment: luck === 0 ? skill : msg("coach.gems.withLuck", { skill, scored }),
    advice: missed > 0 ? msg("coach.gems.advice", { swap: grid.swapName(best.swap) }) : undefined,
    isMistake: missed >= MISTAKE_POINTS,
    weight: Math.max(missed, luck * LUCK_WEIGHT),
  };
}

function findSwap(grid: Grid, position: Position, { action, text }: Input): Swap | undefined {
  const cell = readGemAction(action);
  if (cell !== undefined) return swapByTap(grid, position, cell);
  const typed = readTyped(grid, text ?? "");
  return "swap" in typed ? typed.swap : undefined;
}

export function summariseSwaps(
  swaps: readonly JudgedSwap[],
  first: Position,
  last: Position & { phase: string },
): Summary {
  if (swaps.length === 0) return { lines: [] };
  const total = (points: (swap: JudgedSwap) => number): number => sum(swaps.map(points));
  const taken = total((swap) => swap.taken);
  const available = total((swap) => swap.available);
  const scored = total((swap) => swap.scored);
  const hints = scored - (last.score - first.score);
  // A game that was cut short could show 100% for one good move, so it gets no figure.
  const skill = last.phase === "exited" ? undefined : percent(taken, available);
  const luck = { points: Math.abs(scored - taken), kind: scored < taken ? "cost" : "added" };
  const lines = [
    skill === undefined
      ? msg("coach.gems.unfinished", { taken, available })
      : msg("coach.gems.share", { skill, taken, available }),
    msg("coach.gems.luck", luck),
  ];
  return {
    skill,
    lines: hints > 0 ? [...lines, msg("coach.gems.hints", { points: hints })] : lines,
  };
}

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
    const mark = art.isDrawn ? "none" : markWhere((cell) => grid.toRow(cell) === row);
    return { picked: PLAYED_ROW, hint: EDGE.hint, none: art.inText(label) }[mark];
  });
  const columns = COLUMN_LABELS.slice(0, grid.width);
  const footer = columns.map(
    (_, column) => EDGE[markWhere((cell) => grid.toColumn(cell) === column)],
  );
  const lines = [
    columns.map(art.inText).join(""),
    ...grid.rows.map((cells, row) => cells.map(gem).join("") + rowLabels[row]),
    ...(art.isDrawn ? [] : [footer.join("")]),
  ];
  const key = (mark: "picked" | "hint"): string =>
    art.isDrawn ? art.inText(MARK_KEYS[mark]) : EDGE[mark];
  const legend = [
    ...(played ? [t("coach.gems.playedKey", { mark: key("picked") })] : []),
    ...(better ? [t("coach.gems.betterKey", { mark: key("hint") })] : []),
  ];
  const size = grid.width <= MAX_LARGE_WIDTH ? "## " : "";
  return [
    text(...lines.map((line) => size + line)),
    ...(legend.length > 0 ? [text(`-# ${legend.join(" · ")}`)] : []),
  ];
}
