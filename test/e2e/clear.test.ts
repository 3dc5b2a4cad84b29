import { expect, test } from "vitest";
import { listMoves, Solver, toBits, toSwap } from "../../src/games/match3/clear/solver.ts";
import { HOUR } from "../../src/lib/clock.ts";
import { tileId } from "./plays.ts";
import { startWorld } from "./world.ts";

async function swap(world, player, board, cells) {
  for (const cell of cells) await player.click(board, tileId(board, `gem${cell}`));
  await world.pass(5000);
}

async function solve(world, player, board) {
  for (const cells of new Solver().solve((await world.stateOf(board)).board))
    await swap(world, player, board, cells);
}

async function undoAMove(world, player, board) {
  const state = await world.stateOf(board);
  const solver = new Solver();
  const move = listMoves(toBits(state.board)).find(({ after }) => solver.countMoves(after) > 99);
  await swap(world, player, board, toSwap(move, state.board.length));
  await player.click(board, "Undo");
}

test("Clear goes on after a restart, shows its last crush, ranks by moves and is reviewed", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const board = (await ann.command("match3", { mode: "clear" })).message;
  await undoAMove(world, ann, board);
  await world.restart();
  await solve(world, ann, board);
  const lastCrush = board.frames.at(-2);
  expect(lastCrush.buttons.map(({ emoji }) => emoji)).toContain("💥");
  expect(lastCrush.text).not.toContain("Your best");
  expect(board.text).toMatch(/⭐⭐▫️[\s\S]*Cleared in 6 moves[\s\S]*Your best: 6 moves/);

  const bens = (await ben.click((await ben.command("match3")).message, "Clear")).message;
  await solve(world, ben, bens);
  expect(bens.text).toMatch(/⭐⭐⭐[\s\S]*record/);
  const top = (await ann.click(board, "Top 10")).message;
  expect(top.text).toMatch(/Clear[\s\S]*Ben.*5 moves[\s\S]*Ann.*6 moves/);
  const review = (await ann.click(board, "Review")).message;
  expect(review.text).toMatch(/6 moves[\s\S]*no longer be cleared\. Shortest solution/);
});

test("a duel of Clear is won by the fewer moves, and an undone move counts", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const duel = (await ann.command("match3", { mode: "clear", opponent: ben })).message;
  await ben.click(duel, "Accept");
  const anns = (await ann.click(duel, "Ready")).message;
  const bens = (await ben.click(duel, "Ready")).message;
  expect((await world.stateOf(anns)).board).toBe((await world.stateOf(bens)).board);
  await undoAMove(world, ann, anns);
  await solve(world, ann, anns);
  await solve(world, ben, bens);
  await world.passUntil(duel, /Ben\W* wins/);
  expect(duel.text).toMatch(/Ann.*6 moves/);
  expect(bens.text).toContain("Cleared in 5 moves");
});

test("in a party of Clear, giving up at once does not count as the fewest moves", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const party = (await ann.command("party", { game: "match3", mode: "clear" })).message;
  await ben.click(party, "Join");
  await ann.click(party, "Start");
  await world.passUntil(party, "Time limit");
  const anns = (await ann.click(party, "My board")).message;
  const bens = (await ben.click(party, "My board")).message;
  await undoAMove(world, ann, anns);
  await ann.click(anns, "Exit");
  await ann.click(anns, "Exit");
  await solve(world, ben, bens);
  await world.passUntil(party, /🥇.*Ben.*5 moves/);
  expect(party.text).not.toMatch(/🥇.*Ann/);
});

test("a duel of Clear does not show a board that was given up as finished in few moves", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const duel = (await ann.command("match3", { mode: "clear", opponent: ben })).message;
  await ben.click(duel, "Accept");
  const anns = (await ann.click(duel, "Ready")).message;
  const bens = (await ben.click(duel, "Ready")).message;
  await undoAMove(world, ann, anns);
  await ann.click(anns, "Exit");
  await ann.click(anns, "Exit");
  await world.pass(10_000);
  expect(duel.text).toMatch(/Ann.*1 move · did not finish/);
  const review = async () => (await ann.click(anns, "Review")).message.text;
  expect(await review(), "while Ben plays").not.toContain("Shortest solution");
  await solve(world, ben, bens);
  await world.passUntil(duel, /Ben\W* wins/);
  expect(duel.text).toMatch(/Ann.*1 move · did not finish\n.*Ben.*5 moves\n/);
  expect(await review()).toContain("Shortest solution");
});

test("once the coach can show the solution, a save of that board loads as practice", async () => {
  const world = await startWorld();
  const { ann } = world;
  const load = async () => {
    const list = (await ann.click((await ann.command("match3")).message, "Load")).message;
    return (await ann.click(list, "Load this save")).message;
  };
  await undoAMove(world, ann, (await ann.command("match3", { mode: "clear" })).message);
  await world.pass(25 * HOUR);
  const loaded = await load();
  expect(loaded.text).not.toContain("Practice");
  await ann.click(loaded, "Exit");
  await ann.click(loaded, "Exit");
  expect((await ann.click(loaded, "Review")).message.text).toContain("Shortest solution");
  expect((await load()).text).toContain("Practice");
});
