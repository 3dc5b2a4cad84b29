import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/lib/clock.ts";
import { deleteData } from "../support/traces.ts";
import { accepted, challenge, forfeit } from "./duelling.ts";
import { startWorld } from "./world.ts";

describe("pings", () => {
  test.each(["ben", "ann"] as const)("ten challenges that %s ends ping once", async (who) => {
    const world = await startWorld();
    const pings = [];
    for (let round = 0; round < 10; round++) {
      const duel = await challenge(world, round % 2 === 0 ? "memory" : "simon");
      expect(duel.text.includes("Ben was not pinged")).toBe(round > 0);
      await world[who].click(duel, "Decline");
      pings.push(...duel.pings);
    }
    expect(pings).toEqual([world.ben.id]);
  });

  test("a refusal quiets only that challenger, and only for ten minutes", async () => {
    const world = await startWorld();
    const { ben } = world;
    await ben.click(await challenge(world, "memory"), "Decline");
    const others = (await world.addPlayer("Cy").command("memory", { opponent: ben })).message;
    expect(others.pings).toEqual([ben.id]);
    await world.pass(10 * MINUTE);
    expect((await challenge(world, "memory")).pings).toEqual([ben.id]);
  });

  test("a rematch with a member who has left is refused", async () => {
    const { world, duel, ann, ben } = await accepted("memory");
    await forfeit(ben, duel);
    ben.leaveGuild();
    const { message } = await ann.click(duel, "Rematch");
    expect(message).toMatchObject({ private: true, pings: [] });
    expect(message.text).toContain("**Ben** has left this server");
    expect(await world.sessions()).toEqual([]);
  });
});

describe("a duel that is not played out says who ended it, and who won", () => {
  test("when the challenge lapses", async () => {
    const world = await startWorld();
    const duel = await challenge(world, "memory");
    await world.passUntil(duel, "The challenge to **Ben** has lapsed. No one wins.");
  });

  test("when a player never gets ready", async () => {
    const { world, duel, ann } = await accepted("simon");
    await ann.click(duel, "Ready");
    await world.passUntil(duel, "**Ben** did not get ready. No one wins.", 10 * MINUTE);
  });

  test("when it is called off", async () => {
    const { duel, ben } = await accepted("match3");
    await ben.click(duel, "Call it off");
    expect(duel.text).toContain("**Ben** called the duel off. No one wins.");
  });

  test("when a player deletes their data before it begins", async () => {
    const { duel, ben } = await accepted("match3");
    await deleteData(ben);
    expect(duel.text).toContain("**Ben** has left this duel. No one wins.");
  });

  test.each(["memory", "match3"])("when a player deletes their data in %s", async (game) => {
    const { duel, ann, ben } = await accepted(game);
    if (game === "match3") for (const player of [ann, ben]) await player.click(duel, "Ready");
    await deleteData(ben);
    expect(duel.text).toContain("**Ann** wins! **Ben** has left this duel.");
  });
});

test.each([
  ["memory", { mode: "classic" }, ["mode:classic"]],
  ["memory", { mode: "full" }, []],
  ["simon", { sound: true, style: "strip" }, ["sound:true"]],
  ["match3", { kinds: 8 }, []],
])("a duel of %s with %o names the options that it ignores", async (game, options, ignored) => {
  const { ann, ben } = await startWorld();
  const { message } = await ann.command(game, { ...options, opponent: ben });
  const named = [...message.text.matchAll(/not played with `(.*?)`/g)].map(([, option]) => option);
  expect(named).toEqual(ignored);
});

test.each([
  ["concentration", "Instructions"],
  ["match3", "Start"],
])("a stranger who presses %s's menu gets a private copy of it", async (game, button) => {
  const world = await startWorld();
  const menu = (await world.ann.command(game)).message;
  const { frame } = menu;
  const labels = ({ buttons }: typeof menu) => buttons.map(({ label }) => label);
  const copy = (await world.ben.click(menu, button)).message;
  expect([copy.private, labels(copy), menu.frame]).toEqual([true, labels(menu), frame]);
  expect((await world.ben.click(copy, button)).kind).toBe("updated");
});
