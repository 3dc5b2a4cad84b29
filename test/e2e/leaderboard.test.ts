import { expect, test } from "vitest";
import { recordResult } from "../../src/features/results/record.ts";
import { DAY } from "../../src/lib/clock.ts";
import { result } from "../support/store.ts";
import { MEMORY, PLAYS, playToEnd, SIMON } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

const lines = (message) => message.text.split("\n").filter((line) => /^\**\d+\\\./.test(line));

function record(world: World, player: string, score: number, changes = {}) {
  const row = result(player, score, { scope: world.guild.id, at: world.clock.now(), ...changes });
  return world.services.store.transact((db) => recordResult(db, row));
}

test("ten lines, one a player, equal scores sharing a rank, and the caller's own rank beneath", async () => {
  const world = await startWorld();
  for (let n = 0; n < 12; n++)
    await record(world, `p${n}`, 20 - Math.floor(n / 2), { at: 100 - n });
  await record(world, "p0", 3);
  await record(world, "far", 99, { scope: "another" });
  await playToEnd(SIMON, world, world.ann);

  const shown = lines((await world.ann.command("leaderboard", { game: "simon" })).message);
  expect(shown).toHaveLength(11);
  expect(shown.slice(0, 3)).toEqual([
    "1\\. p1 · 20 rounds",
    "1\\. p0 · 20 rounds",
    "3\\. p3 · 19 rounds",
  ]);
  expect(shown[10]).toBe("**13\\. Ann · 2 rounds**");
});

test("a select switches game and variant, and an empty table says how to get on it", async () => {
  const world = await startWorld();
  await playToEnd(MEMORY, world, world.ann);
  const table = (await world.ann.command("leaderboard")).message;
  expect(table.text).toMatch(/Memory · Full board[\s\S]*Ann · 8 tries/);
  for (const option of ["Simon", "Strip · All time"]) await world.ann.select(table, option);
  expect(table.text).toContain("Finish a game of /simon style:strip");

  const copy = (await world.ben.select(table, "Memory")).message;
  expect([copy.private, lines(copy)]).toEqual([true, ["1\\. Ann · 8 tries"]]);
  expect(table.text).toContain("Simon · Strip");
});

test("the first list is short, and no way in opens an empty table while another has results", async () => {
  const world = await startWorld();
  const { ann } = world;
  await record(world, "Cy", 900, { game: "match3", variant: "puzzle" });
  await record(world, "Cy", 4, { variant: "strip" });
  await record(world, "Di", 3, { variant: "strip" });
  // She last played where her score of nothing was not ranked.
  await record(world, ann.id, 0, { sort: null });
  const table = (await ann.command("leaderboard")).message;
  expect(table.text).toMatch(/Simon · Strip[\s\S]*Cy/);
  expect(table.selects[0].options.map(({ label }) => label).join()).toBe(
    "League,Champions,Journey,Simon,Memory,Concentration,Gemfall",
  );
  await ann.select(table, "Gemfall");
  expect(table.text).toMatch(/Gemfall · Puzzle[\s\S]*Cy/);
  const asked = await ann.command("leaderboard", { game: "match3", period: "week" });
  expect(asked.message.text).toMatch(/Puzzle\n-# This week[\s\S]*Cy/);
});

test("each period ranks a player's best single result, with weeks from Monday", async () => {
  const world = await startWorld({ at: "2027-03-03T12:00:00Z" });
  const monday = Date.parse("2027-03-01T00:00:00Z");
  const scores = [
    [9, monday - 1],
    [7, monday],
    [6, monday + 2 * DAY - 1],
    [4, monday + 2 * DAY],
    [2, world.clock.now()],
  ];
  for (const [score, at] of scores) await record(world, "Cy", score, { at });

  const table = (await world.ann.command("leaderboard", { game: "simon", period: "today" }))
    .message;
  expect(lines(table)).toEqual(["1\\. Cy · 4 rounds"]);
  await world.ann.select(table, "Lights · This week");
  expect(lines(table)).toEqual(["1\\. Cy · 7 rounds"]);
  await world.ann.select(table, "Lights · All time");
  expect(lines(table)).toEqual(["1\\. Cy · 9 rounds"]);
});

test("names stay text and ping no one, and ten names of emoji still render", async () => {
  const world = await startWorld();
  await record(world, "1", 50, { name: `<@${world.ben.id}>` });
  await record(world, "2", 49, { name: "@everyone **[a](http://b.c)" });
  for (let n = 3; n <= 10; n++) await record(world, String(n), n, { name: "🦊".repeat(32) });
  const { message } = await world.ann.command("leaderboard");
  expect(message.pings).toEqual([]);
  expect(lines(message)[1]).toBe("2\\. \\@everyone \\*\\*\\[a\\]\\(http\\://b\\.c\\) · 49 rounds");
});

test("in a DM it shows the caller's bests", async () => {
  const world = await startWorld();
  const dm = world.ann.inBotDm();
  expect((await dm.command("leaderboard")).message.text).toContain("no best yet");
  await playToEnd(SIMON, world, world.ann);
  await playToEnd(MEMORY, world, dm);
  expect((await dm.command("leaderboard")).message.text).toMatch(/2 rounds[\s\S]*8 tries/);
});

test.each(PLAYS)(
  "the end of $game says when it is a personal best or a server record",
  async (play) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const set = (player, score: number) =>
      world.db
        .updateTable("bests")
        .set({ best: Math.abs(score), sort: score })
        .where("player", "=", player.id)
        .execute();
    const [poor, unbeatable] = play.timed ? [-1, -99_999] : [99, 1];
    const ending = async (player) => (await playToEnd(play, world, player)).text;

    // A first result has beaten nothing.
    expect(await ending(ann)).not.toMatch(/Personal best|record/);
    await set(ann, poor);
    expect(await ending(ann)).toContain("Server record! Personal best!");
    await set(ann, unbeatable);
    expect(await ending(ben)).not.toMatch(/Personal best|record/);
    await set(ben, poor);
    expect(await ending(ben)).toMatch(/\*\*Personal best!.*\n.*rank 2 in this server/);
    expect(await ending(ann)).not.toMatch(/Personal best|record/);
  },
);
