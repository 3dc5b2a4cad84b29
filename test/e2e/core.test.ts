import { expect, test, vi } from "vitest";
import { GAME_COMMANDS } from "../../commands/index.ts";
import { type Glimpse, glimpseCommand } from "../../examples/glimpse.ts";
import { higher } from "../../examples/higher.ts";
import { SqlSessionStore } from "../../src/engine/session-store.ts";
import { gameCommand } from "../../src/features/solo/game-command.ts";
import { HOUR, MINUTE } from "../../src/lib/clock.ts";
import { accepted, forfeit } from "./duelling.ts";
import { GEMFALL, MEMORY, SIMON, scoreGems } from "./plays.ts";
import { startWorld } from "./world.ts";

const withGame = (command) => startWorld({ gameCommands: [...GAME_COMMANDS, command] });

test("a forfeit shows and stores a score made a moment before", async () => {
  const { world, duel, ann, ben } = await accepted("match3");
  const board = (await ann.click(duel, "Ready")).message;
  await ben.click(duel, "Ready");
  const score = await scoreGems(world, ann, board);
  await forfeit(ben, duel);
  expect(duel.text).toContain(`**Ann**: ${score.toLocaleString("en")} points`);
  expect(await world.results()).toContainEqual(expect.objectContaining({ name: "Ann", score }));
});

test.each([
  ["simon", "Watch…"],
  ["match3", "Ready?"],
])(
  "in a race of %s, My board opens the board after the waiting message is dismissed",
  async (game, expected) => {
    const { world, duel, ann, ben } = await accepted(game);
    (await ann.click(duel, "Ready")).message.delete();
    await ben.click(duel, "Ready");
    expect((await ann.click(duel, "My board")).message.text).toContain(expected);
    expect([duel.text.includes("finished"), await world.results()]).toEqual([false, []]);
  },
);

test("a failed insert leaves the old game untouched, as the message says", async () => {
  const world = await startWorld();
  const { ann } = world;
  const board = await MEMORY.begin(world, ann);
  const offer = (await ann.command("memory")).message;
  vi.spyOn(SqlSessionStore.prototype, "insert").mockRejectedValueOnce(new Error("full"));
  expect((await ann.click(offer, "New game")).message.text).toContain("nothing has changed");
  expect([world.takeErrors().length, await world.results()]).toEqual([1, []]);
  expect((await ann.click(board, "1")).frame?.text).toContain("Turn another");
});

test.each([SIMON, MEMORY, GEMFALL])(
  "a private game of $game stays private when it is continued",
  async (play) => {
    const world = await startWorld();
    await play.begin(world, world.ann, { private: true });
    const offer = (await world.ann.command(play.game)).message;
    const { message } = await world.ann.click(offer, "Continue");
    expect([message.private, await world.stateOf(message)]).toEqual([true, expect.anything()]);
  },
);

test("a view that throws gives an error reply and a log line, and leaves nothing behind", async () => {
  let isBroken = true;
  const view = (state, context) => (isBroken ? JSON.parse("{") : higher.view(state, context));
  const world = await withGame(gameCommand({ game: { ...higher, view } }));
  expect((await world.ann.command("higher")).message.text).toContain("Something went wrong");
  expect([
    world.takeErrors().length,
    await world.sessions(),
    world.services.sessions.activeCount,
  ]).toEqual([1, [], 0]);

  isBroken = false;
  const board = (await world.ann.command("higher")).message;
  const before = await world.sessions();
  isBroken = true;
  expect((await world.ann.click(board, "Higher")).message.text).toContain("Something went wrong");
  // It is the same fault again, which the log only counts.
  expect([world.takeErrors().length, await world.sessions(), await world.results()]).toEqual([
    0,
    before,
    [],
  ]);
});

test("a timed game with frames and colons in its actions is played in turns, and the fewest mistakes win", async () => {
  const world = await withGame(glimpseCommand);
  const { ann, ben } = world;
  const duel = (await ann.command("glimpse", { opponent: ben })).message;
  await ben.click(duel, "Accept");
  const { numbers } = (await world.stateOf<{ board: Glimpse }>(duel)).board;
  for (const [round, number] of numbers.entries()) {
    await world.passUntil(duel, `Look: ${number}`, 6100);
    await world.passUntil(duel, `Round ${round + 1}:`, 1000);
    expect(duel.text).toContain(`**${round % 2 ? "Ben" : "Ann"}**'s turn\n-# 5 s a turn`);
    // Ann lets her first five seconds run out, and is right after that.
    if (round > 0) await (round % 2 ? ben : ann).click(duel, String(number));
  }
  expect(duel.text).toContain("**Ben** wins!");
  expect((await world.results()).map(({ name, score }) => `${name} ${score}`).sort()).toEqual([
    "Ann 1",
    "Ben 0",
  ]);
});

test("idle for 23 hours, then down for two and back on other shards, a game goes on", async () => {
  const world = await startWorld();
  const board = await MEMORY.begin(world, world.ann);
  world.clock.jump(23 * HOUR);
  await world.pass(MINUTE);
  await world.restart(2 * HOUR, { SHARD_COUNT: "2" });
  await world.pass(2 * MINUTE);
  expect((await world.ann.click(board, "1")).frame?.text).toContain("Turn another");
});
