import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/lib/clock.ts";
import { PLAYS, playToEnd, SIMON } from "./plays.ts";
import { startWorld } from "./world.ts";

async function inThread() {
  const world = await startWorld();
  const thread = world.guild.addThread("Games");
  return { world, thread, ann: world.ann.in(thread) };
}

describe.each(PLAYS)("$game in a thread", (play) => {
  test("goes on when the thread is locked, and counts in the server", async () => {
    const { world, thread, ann } = await inThread();
    const board = await play.begin(world, ann);
    thread.lock();
    await playToEnd(play, world, ann, board);
    expect(await world.results()).toMatchObject([{ scope: world.guild.id }]);
  });

  test("continues in another channel once the thread is archived", async () => {
    const { world, thread, ann } = await inThread();
    await play.begin(world, ann);
    thread.archive();
    const offer = (await world.ann.command(play.game)).message;
    const board = (await world.ann.click(offer, "Continue")).message;
    if (play === SIMON) await world.passUntil(board, "Your turn");
    await playToEnd(play, world, world.ann, board);
    expect(await world.results()).toHaveLength(1);
    world.takeViolations();
  });
});

test("Simon is not lost when its thread is archived during the lights", async () => {
  const { world, thread, ann } = await inThread();
  const board = await SIMON.begin(world, ann);
  for (let press = 0; press < 3; press++) await ann.click(board, await SIMON.move(world, board));
  thread.archive();
  await world.pass(MINUTE);
  expect(await world.results()).toEqual([]);

  thread.archive(false);
  await ann.click(board, "Red");
  await world.passUntil(board, "Your turn");
  await playToEnd(SIMON, world, ann, board);
  expect(await world.results()).toMatchObject([{ score: 3 }]);
  world.takeViolations();
});

test("an ending that an archived thread refused is shown once it is reopened", async () => {
  const { world, thread, ann } = await inThread();
  const board = await SIMON.begin(world, ann);
  thread.archive();
  await world.pass(MINUTE);
  thread.archive(false);
  await ann.click(board, "Red");
  expect(board.text).toContain("Time ran out");
  expect(await world.results()).toMatchObject([{ score: 2 }]);
  world.takeViolations();
});
