import { expect, test } from "vitest";
import type { Player } from "../../playground/discord/index.ts";
import { DAY } from "../../src/lib/clock.ts";
import { scoreLines, winConcentration, winDaily, winMemory } from "../games/pairs/sitting.ts";
import { GEMFALL, MEMORY, playToEnd, SIMON } from "./plays.ts";
import { openDailyTable } from "./rankings.ts";
import { startWorld } from "./world.ts";

const PERIODS = ["all", "week", "today"];
const lines = ({ text }: { text: string }) =>
  text
    .replaceAll("**", "")
    .split("\n")
    .filter((line) => /^\d+\\\./.test(line));

async function table(player: Player, game: string, period: string) {
  return (await player.command("leaderboard", { game, period })).message;
}

/** The first name on every table of Memory and Simon, and on the daily's. */
async function leaders(viewer: Player) {
  const shown = [];
  for (const game of ["memory", "simon"])
    for (const period of PERIODS) shown.push(lines(await table(viewer, game, period)));
  shown.push(lines(await openDailyTable(viewer, "memory")));
  return new Set(shown.map(([line]) => /\. (.*) ·/.exec(line)?.[1]));
}

test("every table and period shows the name that the player last had in that server", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const elsewhere = world.discord.addGuild("Away").general;
  const away = ann.in(elsewhere);
  away.setNickname("Wanderer");
  for (const player of [ann, away]) {
    await winMemory(world, player);
    await playToEnd(SIMON, world, player);
  }
  await playToEnd(MEMORY, world, away, (await away.command("daily", { game: "memory" })).message);
  await ann.command("daily");
  expect(await leaders(ben)).toEqual(new Set(["Ann"]));

  ann.setNickname("Annie");
  await ann.command("help");
  expect(await leaders(ben)).toEqual(new Set(["Annie"]));
  expect(await leaders(ben.in(elsewhere))).toEqual(new Set(["Wanderer"]));
});

test("a rename in mid-game is on the table that the game ends on", async () => {
  const world = await startWorld();
  const board = await MEMORY.begin(world, world.ann);
  world.ann.setNickname("Annie");
  await playToEnd(MEMORY, world, world.ann, board);
  expect(lines(await table(world.ben, "memory", "all"))).toEqual(["1\\. Annie · 8 tries"]);
});

test.each([
  ["Arabic presentation forms", "\ufeb3\ufee0", "\u2068\ufeb3\ufee0\u2069"],
  ["Hebrew", "דנה", "\u2068דנה\u2069"],
  ["Adlam", "\u{1e900}\u{1e922}", "\u2068\u{1e900}\u{1e922}\u2069"],
  ["an override of direction", "A\u202eB", "A B"],
  ["an isolate that is closed early", "\u2069דנה", "\u2068דנה\u2069"],
  ["a Hangul filler", "\u3164", "❔"],
  ["a blank Braille cell", "\u2800\u2800", "❔"],
  ["a lone accent", "\u0301", "❔"],
])("a name of %s neither reorders nor blanks its line", async (_, name, shown) => {
  const world = await startWorld();
  world.ann.setNickname(name);
  await winMemory(world, world.ann);
  expect(lines(await table(world.ben, "memory", "all"))).toEqual([`1\\. ${shown} · 3 tries`]);
});

test("equal scores share a rank on every table, on the ending and in /stats", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await winConcentration(world, ann, "Ann");
  expect((await winConcentration(world, ben, "Ben")).board.text).toContain("rank 1");
  await winConcentration(world, world.addPlayer("Cy"), "Cy", 1);
  const ranks = (shown: string[]) => shown.map((line) => Number.parseInt(line, 10));
  for (const period of PERIODS)
    expect(ranks(lines(await table(ann, "concentration", period)))).toEqual([1, 1, 3]);
  expect(ranks(await scoreLines(ann))).toEqual([1, 1, 3]);
  expect((await ben.command("stats")).message.text).toContain("rank 1");
});

test("where the highest score wins, zero is not ranked", async () => {
  const world = await startWorld();
  const { ann } = world;
  const simon = (await ann.click((await ann.command("simon")).message, "Start New Game")).message;
  await world.passUntil(simon, "Time ran out");
  const gems = await GEMFALL.begin(world, ann);
  await ann.click(gems, "Exit");
  expect(simon.text + gems.text).not.toMatch(/rank|record|best/);
  for (const game of ["simon", "match3"])
    for (const period of PERIODS) expect(lines(await table(ann, game, period))).toEqual([]);
});

test("a game and a period open that table, even just after a daily", async () => {
  const world = await startWorld();
  const { ann } = world;
  await winConcentration(world, ann, "Ann", 2);
  await winMemory(world, ann);
  await winDaily(world, ann);
  for (const [period, label] of [
    ["all", "All time"],
    ["week", "This week"],
    ["today", "Today"],
  ]) {
    const message = await table(ann, "concentration", period);
    expect(message.text).toContain(` Concentration\n-# ${label}`);
    expect(lines(message)).toEqual(["1\\. Ann · 7 tries"]);
  }
});

test("a typed name is on Concentration's solo tables alone", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await winConcentration(world, ben, "Benny");
  await winDaily(world, ben);
  expect(lines(await table(ann, "concentration", "all"))[0]).toContain("Benny ·");
  expect(lines(await openDailyTable(ann, "concentration"))[0]).toContain("Ben ·");
  expect(lines((await ann.command("leaderboard")).message)[0]).toContain("Ben ·");
});

test("Yesterday means the solo table, as any period does, unless only the daily has results", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await winConcentration(world, ann, "Ann", 2);
  await winDaily(world, ben);
  await playToEnd(MEMORY, world, ben, (await ben.command("daily", { game: "memory" })).message);
  await world.restart(DAY);
  const asked = await table(ben, "concentration", "yesterday");
  const { text } = asked;
  expect(lines(asked)).toEqual(["1\\. Ann · 7 tries"]);
  await ben.select(asked, "Daily · Yesterday");
  expect(lines(asked)[0]).toContain("Ben");
  await ben.select(asked, "Five pairs · Yesterday");
  expect(asked.text).toBe(text);
  expect((await table(ann, "memory", "yesterday")).text).toMatch(/Daily Memory[\s\S]*Ben/);
});
