import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/lib/clock.ts";
import { accepted, expectOutcomes, forfeit } from "./duelling.ts";
import { GEMFALL, isEdit, playToEnd, repeatRounds, SIMON } from "./plays.ts";

describe.each([SIMON, GEMFALL])("$game as a race", (play) => {
  async function racing() {
    const start = await accepted(play.game);
    const anns = (await start.ann.click(start.duel, "Ready")).message;
    const bens = (await start.ben.click(start.duel, "Ready")).message;
    return { ...start, anns, bens };
  }

  test("both get one deal on private boards, and the public message says who won, over a restart", async () => {
    const { world, duel, ann, ben, anns, bens } = await racing();
    expect([anns.viewer, bens.viewer]).toEqual([ann.account, ben.account]);
    expect(await world.stateOf(anns)).toEqual(await world.stateOf(bens));
    expect([anns.button("Pause"), anns.button("Save")]).toEqual([undefined, undefined]);
    await world.restart(10 * MINUTE);

    const board = (await ann.click(duel, "My board")).message;
    if (play === SIMON) await repeatRounds(world, ann, board, 2);
    else await ann.click(board, "Start");
    await playToEnd(play, world, ann, board);
    expect(duel.text).toMatch(/\*\*Ann\*\*: [1-9].* · finished\n\*\*Ben\*\*: 0 .* · playing/);
    expect((await ann.click(duel, "My board")).message.text).toContain("You have finished");

    await ben.click(bens, play === SIMON ? "Red" : "Hint");
    if (play === GEMFALL) await ben.click(bens, "Start");
    await world.passUntil(duel, "**Ann** wins!");
    expect(duel.button("Rematch")).toBeDefined();
    await expectOutcomes(world, { Ann: "won", Ben: "lost" });
  });

  test("equal scores draw", async () => {
    const { world, duel } = await racing();
    await world.passUntil(duel, "It is a draw");
    await expectOutcomes(world, { Ann: "drawn", Ben: "drawn" });
  });

  test("a forfeit ends both boards", async () => {
    const { world, duel, ann, anns, bens } = await racing();
    expect((await world.addPlayer("Cy").click(duel, "Forfeit")).message.private).toBe(true);
    await forfeit(ann, duel);
    expect([anns.buttons, bens.buttons]).toEqual([[], []]);
    await expectOutcomes(world, { Ann: "lost", Ben: "won" });
  });

  test("Ready is asked again after two minutes, and after a restart", async () => {
    const { world, duel, ann, ben } = await accepted(play.game);
    const anns = (await ann.click(duel, "Ready")).message;
    expect(duel.text).toContain("**Ann**: ✅ ready");
    await world.pass(2 * MINUTE);
    expect([anns.text, duel.text]).toEqual([
      expect.stringContaining("Press Ready again"),
      expect.not.stringContaining("✅"),
    ]);

    await ann.click(anns, "Ready");
    await world.restart();
    expect(duel.text).not.toContain("✅");
    await ben.click(duel, "Ready");
    expect(await world.sessions()).toHaveLength(1);
    await ann.click(duel, "Ready");
    expect(await world.sessions()).toHaveLength(3);
  });
});

test("the standings follow the boards within seconds, and a move stays one request", async () => {
  const { world, duel, ann, ben } = await accepted("match3");
  const board = (await ann.click(duel, "Ready")).message;
  await ben.click(duel, "Ready");
  await GEMFALL.nearlyFinish(world, ann, board);
  expect(duel.text).toContain("**Ann**: 0 points");
  await world.passUntil(duel, /\*\*Ann\*\*: [1-9]/, 3000);
});

test("an ending that could not be edited in shows at the next click", async () => {
  const { world, duel, ann, ben } = await accepted("match3");
  duel.channel.denyBot("ViewChannel");
  await world.restart();
  const boards = [
    (await ann.click(duel, "Ready")).message,
    (await ben.click(duel, "Ready")).message,
  ];
  await ann.click(boards[0], "Exit");
  await ben.click(boards[1], "Exit");
  expect((await ann.click(duel, "Ready")).frame?.text).toContain("It is a draw");
  await expectOutcomes(world, { Ann: "drawn", Ben: "drawn" });
});

test("a race that no one gets ready for lapses", async () => {
  const { world, duel } = await accepted("simon");
  await world.pass(5 * MINUTE - 1000);
  await world.passUntil(duel, "has lapsed", 2 * MINUTE);
  await expectOutcomes(world, {});
});

test("a player who never comes back after a restart holds up the other for five minutes", async () => {
  const { world, duel, ann, ben } = await accepted("simon");
  const board = (await ann.click(duel, "Ready")).message;
  await ben.click(duel, "Ready");
  await world.restart();
  await world.pass(30 * MINUTE);
  await ann.click(board, "Red");
  await repeatRounds(world, ann, board, 1);
  await playToEnd(SIMON, world, ann, board);
  await world.restart(30 * MINUTE);
  await world.pass(4 * MINUTE);
  expect(duel.text).toContain("playing");
  await world.passUntil(duel, "**Ann** wins!", 2 * MINUTE);
  await expectOutcomes(world, { Ann: "won", Ben: "lost" });
});

test("Call it off, pressed as the race begins, is no forfeit", async () => {
  const { world, duel, ann, ben } = await accepted("simon");
  await ann.click(duel, "Ready");
  const late = ann.holdClick(duel, "Call it off");
  await ben.click(duel, "Ready");
  expect((await late.deliver()).message.text).toContain("has just begun");
  expect(await world.results()).toEqual([]);
});

test("standings that land after the ending do not cover it", async () => {
  const { world, duel, ann, ben } = await accepted("match3");
  const board = (await ann.click(duel, "Ready")).message;
  await ben.click(duel, "Ready");
  await GEMFALL.nearlyFinish(world, ann, board);
  const question = (await ben.click(duel, "Forfeit")).message;
  const held = new Promise<() => void>((onHeld) => {
    world.discord.faults.rest = (request) => {
      if (!isEdit(request)) return undefined;
      world.discord.faults.rest = undefined;
      return { kind: "hold", until: new Promise<void>(onHeld) };
    };
  });
  world.clock.jump(3000);
  const release = await held;
  await ben.forceClick(question, "Forfeit");
  release();
  await world.settle();
  expect(duel.frames.at(-2)?.text).toContain("playing");
  expect(duel.text).toContain("**Ann** wins!");
});
