import { msg, type Text } from "../../../ui/translator.ts";
import { type MoveComment, percent, type Summary, type Turn } from "../../coach.ts";
import type { SwapScene } from "../coach.ts";
import type { Swap } from "../grid.ts";
import { readGemAction, swapByTap } from "../position.ts";
import { type Clear, findGrid } from "./rules.ts";
import { Solver, toBits } from "./solver.ts";

/** A move that loses the board matters more than one that only takes longer. */
const WEIGHTS = { shortest: 0, tooLate: 0, longer: 1, gaveUp: 2, fatal: 3 } as const;

export interface ClearScene extends SwapScene {
  kind: keyof typeof WEIGHTS;
}

export function judgeClear({
  before,
  after,
  input,
}: Turn<Clear>): MoveComment<ClearScene> | undefined {
  if (after.phase === "exited") return judgeGivingUp(before);
  const cell = after.moves > before.moves && input ? readGemAction(input.action) : undefined;
  const played = cell === undefined ? undefined : swapByTap(findGrid(before.board), before, cell);
  return played && judgeSwap(before.board, played, after.board);
}

function judgeSwap(board: string, played: Swap, next: string): MoveComment<ClearScene> {
  const solver = new Solver();
  const needed = solver.countMoves(toBits(board));
  const extra = solver.countMoves(toBits(next)) + 1 - needed;
  const kind = classify(needed, extra);
  const isMistake = kind === "fatal" || kind === "longer";
  const solution = isMistake ? solver.solve(board) : [];
  const grid = findGrid(board);
  const values = { swap: grid.swapName(played), extra: kind === "longer" ? extra : 0 };
  return {
    scene: { kind, grid, board, played, better: solution[0] },
    comment: msg(`coach.clear.${kind}`, values),
    advice: isMistake ? describeSolution(board, solution, "here") : undefined,
    isMistake,
    weight: WEIGHTS[kind],
  };
}

function classify(needed: number, extra: number): Exclude<ClearScene["kind"], "gaveUp"> {
  if (!Number.isFinite(needed)) return "tooLate";
  if (!Number.isFinite(extra)) return "fatal";
  return extra > 0 ? "longer" : "shortest";
}

/** Its page shows the deal, so that a player who gave up can always see how it was done. */
function judgeGivingUp({ board: last, earlier }: Clear): MoveComment<ClearScene> {
  const board = earlier[0] ?? last;
  const solution = new Solver().solve(board);
  return {
    scene: { kind: "gaveUp", grid: findGrid(board), board, better: solution[0] },
    comment: msg("coach.clear.gaveUp"),
    advice: describeSolution(board, solution, "start"),
    isMistake: false,
    weight: WEIGHTS.gaveUp,
  };
}

function describeSolution(board: string, solution: readonly Swap[], from: "here" | "start"): Text {
  const grid = findGrid(board);
  const moves = solution
    .map((swap) => `**${grid.swapName(swap).replace(" ", "\u00a0")}**`)
    .join(" → ");
  return msg("coach.clear.advice", { moves, from });
}

/** A move on a board that was already lost says nothing of skill, and neither does giving up. */
export function summariseClear(scenes: readonly ClearScene[], last: Clear): Summary {
  const { phase, moves, par, retries } = last;
  if (phase !== "cleared") return { lines: [msg("coach.clear.unfinished", { moves, par })] };
  const shortest = scenes.filter(({ kind }) => kind === "shortest").length;
  const judged = scenes.filter(({ kind }) => kind !== "tooLate").length;
  const skill = percent(shortest, judged);
  return {
    skill,
    lines: [
      msg("coach.clear.share", { skill, shortest, judged }),
      msg("coach.clear.effort", { moves, par, retries }),
    ],
  };
}
