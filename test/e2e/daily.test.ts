import { describe, expect, test } from "vitest";
import type { Player } from "../../playground/discord/index.ts";
import { DAY, HOUR } from "../../src/lib/clock.ts";
import { GEMFALL, MEMORY, PLAYS, playToEnd, repeatRounds, typeIn } from "./plays.ts";
import { openDailyTable } from "./rankings.ts";
import { startWorld, type World } from "./world.ts";

const daily = async (player: Player, game?: string) =>
  (await player.command("daily", game ? { game } : {})).message;

async function begin(world: World, player: Player, game: string) {
  const board = await daily(player, game);
  if (game !== "simon") return board;
  await player.click(board, "Start New Game");
  await repeatRounds(world, player, board, 2);
  return board;
}

async function dailyTable(player: Player) {
  return (await openDailyTable(player, "memory")).text;
}

describe.each(PLAYS)("$game", (play) => {
  test("everyone gets one deal a day, over a restart, and another install gets another", async () => {
    const [world, otherInstall] = [await startWorld(), await startWorld()];
    const deal = async (where: World, player: Player) => {
      const board = await daily(player, play.game);
      expect([board.private, board.text]).toEqual([true, expect.stringContaining("one attempt")]);
      return where.stateOf(board);
    };
    const anns = await deal(world, world.ann);
    await world.restart();
    expect(await deal(world, world.ben.inBotDm())).toEqual(anns);
    expect(await deal(otherInstall, otherInstall.ann)).not.toEqual(anns);
    await world.restart(DAY);
    expect(await deal(world, world.addPlayer("Cy"))).not.toEqual(anns);
  });

  test("a running bot deals it unchanged after someone has played it, and anew the next day", async () => {
    const world = await startWorld();
    const deal = async (player: Player) => world.stateOf(await daily(player, play.game));
    const anns = await deal(world.ann);
    await playToEnd(play, world, world.ann, await begin(world, world.ann, play.game));
    expect(await deal(world.ben)).toEqual(anns);
    await world.pass(DAY);
    expect(await deal(world.addPlayer("Cy"))).not.toEqual(anns);
  });

  test("it stands beside the solo game, continues anywhere, is played once, and can be shared", async () => {
    const world = await startWorld();
    const { ann } = world;
    const away = ann.in(world.discord.addGuild("Away").general);
    const first = await begin(world, ann, play.game);
    const state = await world.stateOf(first);
    await ann.command("memory");

    const board = await daily(away, play.game);
    expect([await world.stateOf(board), first.buttons]).toEqual([state, []]);
    await playToEnd(play, world, away, board);
    expect((await daily(ann, play.game)).text).toContain("today's one attempt");
    expect(await world.sessions()).toMatchObject([{ mode: "solo" }]);
    expect(await world.db.selectFrom("bests").selectAll().execute()).toEqual([]);

    const shared = (await away.click(board, "Share")).message;
    const [{ picture, score }] = await world.results();
    expect(shared.private).toBe(false);
    for (const part of ["3 Mar 2027", score.toLocaleString("en"), picture, "1-day streak"])
      expect(shared.text).toContain(part);
  });
});

test("a date keeps the setup that it began with, whatever a later release would choose", async () => {
  let style = "strip";
  const world = await startWorld({ dailyPlan: () => ({ options: { style }, isFair: true }) });
  const dealt = async (player: Player) => world.stateOf(await daily(player, "simon"));
  await daily(world.ann);
  style = "lights";
  await world.restart();
  expect(await dealt(world.ben)).toMatchObject({ style: "strip" });
  await world.restart(DAY);
  expect(await dealt(world.ben)).toMatchObject({ style: "lights" });
});

test("a past daily is the same deal, can be played again and again, and counts for nothing", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const dealt = await world.stateOf(await daily(ann, "memory"));
  const past = async () => (await ben.click(await daily(ben), "Past dailies")).message;
  await world.restart(DAY - HOUR);
  expect((await past()).text).toContain("Daily · 2 Mar 2027");
  await world.restart(HOUR);
  const board = await past();
  await ben.select(board, "20 Feb 2027");
  await ben.select(board, "3 Mar 2027");
  await ben.click(board, "Memory");
  for (let game = 0; game < 2; game++) {
    expect([await world.stateOf(board), board.text]).toEqual([
      dealt,
      expect.stringContaining("Practice · daily of 3 Mar 2027"),
    ]);
    await playToEnd(MEMORY, world, ben, board);
    if (game === 0) await ben.click(board, "Try again");
  }
  expect(await world.results()).toEqual([]);
  expect((await daily(ben)).text).toMatch(/Memory\*\* · to play[\s\S]*\*\*0 stars/);
  await world.restart(30 * DAY);
  expect((await ben.click(board, "Try again")).message.text).toContain("Only the last 25");
});

test("there is no cheat, pause, save or load", async () => {
  const world = await startWorld();
  const { ann } = world;
  const cards = await daily(ann, "concentration");
  expect((await typeIn(ann, cards, "Type position", "99")).message.text).toContain(
    "only in a solo game",
  );
  const gems = await begin(world, ann, "match3");
  expect(["Pause", "Save", "Load"].map((name) => gems.button(name))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect((await typeIn(ann, gems, "Type", "P")).message.text).toContain("no pause, save or load");
});

test("a result shows in each server where its player ran /daily that day", async () => {
  const world = await startWorld();
  const away = world.ann.in(world.discord.addGuild("Away").general);
  await playToEnd(MEMORY, world, world.ann, await daily(world.ann, "memory"));
  expect(await dailyTable(world.ben)).toContain("Ann · 8 tries");
  expect(await dailyTable(away)).toContain("No one is here yet");
  expect((await daily(away)).text).toMatch(/Simon\*\* · to play[\s\S]*Memory\*\* ⭐⭐⭐ 8 tries/);
  expect(await dailyTable(away)).toContain("Ann · 8 tries");
});

test("a game begun before midnight counts for the day it began", async () => {
  const world = await startWorld({ at: "2027-03-03T23:59:00Z" });
  const { ann } = world;
  const begun = await daily(ann, "memory");
  await ann.click(begun, await MEMORY.move(world, begun));
  await world.pass(HOUR);
  const offer = await daily(ann, "memory");
  await ann.click(offer, "Continue");
  await playToEnd(MEMORY, world, ann, offer);
  expect(await world.results()).toMatchObject([{ day: "2027-03-03", variant: "full" }]);
  expect(await dailyTable(ann)).toContain("No one is here yet");

  const today = await daily(ann);
  expect(today.text).toContain("1-day streak");
  await ann.click(today, "Memory");
  await playToEnd(MEMORY, world, ann, today);
  expect(today.text).toContain("Daily of 4 Mar 2027 · 2-day streak");
  await world.restart(DAY);
  await world.restart(DAY);
  expect((await daily(ann)).text).toContain("Longest streak: 2 days");
  expect(await world.db.selectFrom("daily_attempts").selectAll().execute()).toEqual([]);
});

test("style:strip carries through the overview, and can be chosen until Simon has begun", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const today = (await ann.command("daily", { style: "strip" })).message;
  expect(await world.stateOf((await ann.click(today, "Simon")).message)).toMatchObject({
    style: "strip",
  });

  const restyle = async (style: string) =>
    (await ben.command("daily", { game: "simon", style })).message;
  await daily(ben, "simon");
  await ben.click(await restyle("strip"), "Start New Game");
  expect(await world.stateOf(await restyle("lights"))).toMatchObject({
    style: "strip",
    sequence: { length: 1 },
  });
});

test("the timed daily's clock waits for Start", async () => {
  const world = await startWorld({ dailyPlan: () => ({ options: {}, isFair: false }) });
  const board = await daily(world.ann, "match3");
  await world.pass(HOUR);
  expect((await world.ann.click(board, "Start")).frame?.text).toContain("3:00");
  await playToEnd(GEMFALL, world, world.ann, board);
  expect((await world.ann.command("leaderboard", { game: "match3" })).message.text).toMatch(
    /Daily Gemfall[\s\S]*Ann/,
  );
});
