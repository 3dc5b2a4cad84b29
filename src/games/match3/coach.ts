import { msg } from "../../ui/translator.ts";
import { type MoveComment, percent, type Summary, type Turn } from "../coach.ts";
import type { Input } from "../rules.ts";
import { readGemAction } from "./actions.ts";
import { bestVisibleMove, POINTS_PER_GEM, visiblePoints } from "./cascade.ts";
import type { SwapScene } from "./coach-view.ts";
import { unpack } from "./gems.ts";
import type { Grid, Swap } from "./grid.ts";
import { type Position, swapByTap } from "./position.ts";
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
  const swap = input && after.moves > before.moves ? swapOf(grid, before, input) : undefined;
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

function swapOf(grid: Grid, position: Position, { action, text }: Input): Swap | undefined {
  const cell = readGemAction(action);
  if (cell !== undefined) return swapByTap(grid, position, cell);
  const typed = readTyped(grid, text ?? "");
  return "swap" in typed ? typed.swap : undefined;
}

export function summariseSwaps(
  swaps: readonly JudgedSwap[],
  first: Position,
  last: Position,
): Summary {
  if (swaps.length === 0) return { lines: [] };
  const total = (points: (swap: JudgedSwap) => number): number =>
    swaps.reduce((sum, swap) => sum + points(swap), 0);
  const taken = total((swap) => swap.taken);
  const available = total((swap) => swap.available);
  const scored = total((swap) => swap.scored);
  const hints = scored - (last.score - first.score);
  const skill = percent(taken, available);
  const luck = { points: Math.abs(scored - taken), kind: scored < taken ? "cost" : "added" };
  const lines = [
    msg("coach.gems.share", { skill, taken, available }),
    msg("coach.gems.luck", luck),
  ];
  return {
    skill,
    lines: hints > 0 ? [...lines, msg("coach.gems.hints", { points: hints })] : lines,
  };
}
