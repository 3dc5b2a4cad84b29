import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/clock.ts";
import { GEMFALL, pairsLeft, playToEnd, repeatRounds, SIMON, tileId, typeIn } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

const challenge = async ({ ann, ben }: World, game: string) =>
  (await ann.command(game, { opponent: ben })).message;

async function accepted(game: string) {
  const world = await startWorld();
  const duel = await challenge(world, game);
  await world.ben.click(duel, "Accept");
  return { world, duel, ann: world.ann, ben: world.ben };
}

async function expectOutcomes(world: World, outcomes: Record<string, string>) {
  const results = await world.results();
  expect(Object.fromEntries(results.map(({ name, outcome }) => [name, outcome]))).toEqual(outcomes);
  expect(await world.db.selectFrom("bests").selectAll().execute()).toEqual([]);
  expect([await world.sessions(), world.app.sessions.stage.size]).toEqual([[], 0]);
}

describe("a challenge", () => {
  test("pings the member alone and once, and only they can accept", async () => {
    const world = await startWorld();
    const duel = await challenge(world, "memory");
    for (const player of [world.ann, world.addPlayer("Cy")]) {
      expect((await player.click(duel, "Accept")).message.private).toBe(true);
    }
    const again = await challenge(world, "memory");
    expect((await world.ben.click(again, "Decline")).frame?.text).toContain("declined");
    expect([...duel.frames, ...again.frames].flatMap(({ pings }) => pings)).toEqual([world.ben.id]);
    await expectOutcomes(world, {});
  });

  test.each([false, true])("lapses after two minutes (restarted: %s)", async (restarted) => {
    const world = await startWorld();
    const duel = await challenge(world, "simon");
    if (restarted) await world.restart(0);
    await world.pass(2 * MINUTE - 1000);
    expect(duel.button("Accept")).toBeDefined();
    await world.pass(2000);
    // The restart lost the only token that could edit it, so the next click says so.
    if (restarted) await world.ben.click(duel, "Accept");
    expect(duel.text).toContain("has lapsed");
    await expectOutcomes(world, {});
  });

  test("is refused by its cause", async () => {
    const world = await startWorld();
    const { ann, ben } = world;
    const refusals = [
      [ann, { opponent: ann }, "yourself"],
      [ann, { opponent: world.addPlayer("Robot", { bot: true }) }, "a bot"],
      [ann, { opponent: ben, private: true }, "cannot be private"],
      [ann.inBotDm(), { opponent: ann }, "this DM"],
    ] as const;
    for (const [player, options, cause] of refusals) {
      const { message } = await player.command("concentration", options);
      expect([message.private, message.text]).toEqual([true, expect.stringContaining(cause)]);
    }
    await expectOutcomes(world, {});
  });
});

describe.each(["memory", "concentration"])("%s in turns", (game) => {
  test("a miss passes the turn, a match keeps it, and most pairs wins, over a restart", async () => {
    const { world, duel, ann, ben } = await accepted(game);
    const pick = (player, tile: string) => player.click(duel, tileId(duel, tile));
    const [first, second, ...rest] = await pairsLeft(world, duel);
    expect(rest).toHaveLength(game === "memory" ? 6 : 3);
    expect((await pick(ben, "1")).message).toMatchObject({
      private: true,
      text: expect.stringContaining("not your turn"),
    });
    expect((await typeIn(ann, duel, "Type position", "99")).message.private).toBe(true);
    for (const tile of [...first, second[0], rest[0][0]]) await pick(ann, tile);
    expect(duel.text).toMatch(/\*\*Ben\*\*'s turn[\s\S]*Ann: 1 pair/);

    await world.restart(10 * MINUTE);
    expect((await pick(ben, second[0])).frame?.text).toContain("60 s again");
    for (const tile of [second, ...rest].flat()) await pick(ben, tile);
    expect(duel.text).toContain("**Ben** wins!");
    await expectOutcomes(world, { Ann: "lost", Ben: "won" });

    expect((await world.addPlayer("Cy").click(duel, "Rematch")).message.private).toBe(true);
    const rematch = (await ben.click(duel, "Rematch")).message;
    expect(rematch.pings).toEqual([ann.id]);
    expect((await ann.click(rematch, "Accept")).frame?.text).toContain("**Ben**'s turn");
  });

  test("60 s without a move forfeits", async () => {
    const { world, duel, ann, ben } = await accepted(game);
    await world.pass(59_000);
    await ann.click(duel, "1");
    await world.pass(59_000);
    await ben.click(duel, "2");
    await world.passUntil(duel, "**Ann** made no move for 60 s", 2000);
    await expectOutcomes(world, { Ann: "lost", Ben: "won" });
  });

  test("Quit forfeits, in turn or not", async () => {
    const { world, duel, ben } = await accepted(game);
    expect((await ben.click(duel, "Quit")).frame?.text).toContain("**Ben** forfeits");
    await expectOutcomes(world, { Ann: "won", Ben: "lost" });
  });
});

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
    else await ann.click(board, "Resume");
    await playToEnd(play, world, ann, board);
    expect(duel.text).toMatch(/\*\*Ann\*\*: [1-9].* · finished\n\*\*Ben\*\*: 0 .* · playing/);
    expect((await ann.click(duel, "My board")).message.text).toContain("You have finished");

    await ben.click(bens, play === SIMON ? "Red" : "Hint");
    if (play === GEMFALL) await ben.click(bens, "Resume");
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
    await ann.click(duel, "Forfeit");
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
