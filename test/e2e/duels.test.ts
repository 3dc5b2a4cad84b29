import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/lib/clock.ts";
import { accepted, challenge, expectOutcomes, forfeit } from "./duelling.ts";
import { pairsLeft, tileId, typeIn } from "./plays.ts";
import { startWorld } from "./world.ts";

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

  test("made by both players is accepted", async () => {
    const world = await startWorld();
    await challenge(world, "memory");
    const { message } = await world.ben.command("memory", { opponent: world.ann });
    expect([message.text, message.pings]).toEqual([expect.stringContaining("**Ann**'s turn"), []]);
  });

  test("made again cannot take the board from the player whose turn it is", async () => {
    const { world, duel, ann, ben } = await accepted("memory");
    expect((await ben.command("memory", { opponent: ann })).message.private).toBe(true);
    await ben.in(world.guild.addTextChannel("other")).command("memory", { opponent: ann });
    expect((await ann.click(duel, "1")).frame?.text).toContain("Turn another");
  });

  test("is refused by its cause", async () => {
    const world = await startWorld();
    const { ann, ben } = world;
    const closed = world.discord.addGuild("Closed", { hasBot: false });
    closed.denyEveryone("UseExternalApps");
    const refusals = [
      [ann, { opponent: ann }, "yourself"],
      [ann, { opponent: world.addPlayer("Robot", { bot: true }) }, "a bot"],
      [ann, { opponent: ben, private: true }, "cannot be private"],
      [ann.in(closed.general), { opponent: ben.in(closed.general) }, "would not see it"],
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
    expect(duel.text).toMatch(/Ann: 1 pair[\s\S]*\*\*Ben\*\*'s turn/);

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

  test("Quit asks first and then forfeits, in turn or not", async () => {
    const { world, duel, ben } = await accepted(game);
    const question = (await ben.click(duel, "Quit")).message;
    expect([question.private, await world.results()]).toEqual([true, []]);
    expect((await ben.click(question, "Cancel")).frame?.text).toContain("goes on");
    await forfeit(ben, duel);
    expect(duel.text).toContain("**Ben** forfeits");
    await expectOutcomes(world, { Ann: "won", Ben: "lost" });
  });
});
