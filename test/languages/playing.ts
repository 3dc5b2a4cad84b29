import type { Message } from "../../playground/discord/index.ts";
import type { Clear } from "../../src/games/match3/clear/rules.ts";
import { listMoves, Solver, toBits, toSwap } from "../../src/games/match3/clear/solver.ts";
import { PUZZLE_GRID, type Swap, TIMED_GRID, unpack } from "../../src/games/match3/grid.ts";
import { findMoves } from "../../src/games/match3/runs.ts";
import type { State as Gemfall } from "../../src/games/match3/timed/rules.ts";
import type { Simon } from "../../src/games/simon/rules.ts";
import { fixDeal } from "../e2e/fixed-deal.ts";
import { pairsLeft } from "../e2e/plays.ts";
import { moveId, type Stage } from "./stage.ts";

// These play as test/e2e/plays.ts does, in any language.

export const typeOn = (stage: Stage, board: Message, typed: string, player = stage.ann) =>
  stage.type(board, moveId(board, "type"), typed, player);

export async function startConcentration(stage: Stage, player = stage.ann) {
  const menu = await stage.run("concentration", {}, player);
  return stage.type(menu, stage.t("concentration.menu.play"), player.name, player);
}

/** The same miss twice first, so that there is a mistake to review. */
export async function winPairs(stage: Stage, board: Message, player = stage.ann) {
  await fixDeal(stage.world, board);
  const pairs = await pairsLeft(stage.world, board);
  const miss = [pairs[0][0], pairs[1][0]];
  for (const tile of [miss, miss, ...pairs].flat()) {
    if (board.button(moveId(board, "quit"))) await stage.move(board, tile, player);
  }
  return board;
}

export async function playSimon(stage: Stage, rounds: number, style = "lights") {
  const { world, t } = stage;
  const board = await stage.press(await stage.run("simon", { style }), "simon.start");
  for (let round = 0; round <= rounds; round++) {
    await world.passUntil(board, t("simon.yourTurn"));
    const { sequence } = await world.stateOf<Simon>(board);
    for (const colour of round < rounds ? sequence : []) await stage.move(board, colour);
  }
  return board;
}

export async function swapGems(stage: Stage, board: Message) {
  const state = await stage.world.stateOf<Gemfall>(board);
  const grid = "mode" in state ? PUZZLE_GRID : TIMED_GRID;
  const [{ swap }] = findMoves(unpack(state.board), grid);
  await typeOn(stage, board, grid.swapName(swap));
  await stage.world.pass(2000);
  return board;
}

/** Clears the board, after one move that loses it and an Undo. */
export async function clearGems(stage: Stage, board: Message) {
  const dealt = (await stage.world.stateOf<Clear>(board)).board;
  const solver = new Solver();
  const swap = async (cells: Swap) => {
    for (const cell of cells) await stage.move(board, `gem${cell}`);
    await stage.world.pass(5000);
  };
  const fatal = listMoves(toBits(dealt)).find(({ after }) => solver.countMoves(after) === Infinity);
  if (fatal) {
    await swap(toSwap(fatal, dealt.length));
    await stage.move(board, "undo");
  }
  for (const cells of solver.solve(dealt)) await swap(cells);
  return board;
}

export const startGemfall = async (stage: Stage) =>
  stage.press(await stage.run("match3"), "match3.button.start");

/** Opens the review on an ending, and turns its first pages. */
export async function readReview(stage: Stage, ending: Message) {
  const review = await stage.press(await stage.press(ending, "review.open"), "review.fromStart");
  for (let page = 1; page < 5 && !review.button(stage.t("review.next"))?.disabled; page++)
    await stage.press(review, "review.next");
  return ending;
}

export async function importScores(stage: Stage, text: string) {
  return stage.run("scores import", { file: { name: "scores.csv", data: Buffer.from(text) } });
}
