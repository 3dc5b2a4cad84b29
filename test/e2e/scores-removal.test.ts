import { describe, expect, test } from "vitest";
import { DAY } from "../../src/lib/clock.ts";
import {
  fromMenu,
  giveName,
  importScores,
  scoreLines,
  startMemory,
  winConcentration,
  winDaily,
  winMemory,
} from "../games/pairs/sitting.ts";
import { loadGemfall, startDuel } from "../support/traces.ts";
import { forfeit } from "./duelling.ts";
import { GEMFALL, scoreGems } from "./plays.ts";
import { openDailyTable } from "./rankings.ts";
import { startWorld } from "./world.ts";

async function withManager() {
  const world = await startWorld();
  return { world, ann: world.ann, meg: world.addPlayer("Meg", { manageServer: true }) };
}

async function reset(manager) {
  const { message } = await manager.command("scores reset");
  await manager.click(message, "Yes, reset");
  return message;
}

async function remove(manager, options) {
  const { message } = await manager.command("scores remove", options);
  await manager.click(message, "Yes, remove");
  return { message };
}

const table = async (player, game: string, period = "all") =>
  (await player.command("leaderboard", { game, period })).message.text;

async function dailyTable(player) {
  return (await openDailyTable(player, "concentration")).text;
}

describe.each([
  ["remove", (manager, member) => remove(manager, { member })],
  ["reset", reset],
])("/scores %s", (_name, clear) => {
  test("empties every period's table here, and none elsewhere", async () => {
    const { world, ann, meg } = await withManager();
    const away = ann.in(world.discord.addGuild("Away").general);
    await winMemory(world, ann);
    await winMemory(world, away);
    await forfeit(ann, await startDuel("memory", ann, world.ben));
    await clear(meg, ann);
    for (const period of ["all", "week", "today"]) {
      expect(await table(meg, "memory", period)).toContain("No one is here yet");
      expect(await table(away, "memory", period)).toContain("Ann · 3 tries");
    }
    expect((await ann.command("stats")).message.text).toContain("no finished games");
    expect((await winMemory(world, ann, 2)).board.text).toContain("Your best: 5 tries");
  });

  test("keeps today's daily off the table for good, but keeps the streak", async () => {
    const { world, ann, meg } = await withManager();
    const away = ann.in(world.discord.addGuild("Away").general);
    await winDaily(world, ann);
    await away.command("daily");
    await clear(meg, ann);
    expect((await ann.command("daily")).message.text).toContain("1-day streak");
    expect(await dailyTable(meg)).toContain("No one is here yet");
    expect(await dailyTable(away)).toContain("Ann · 5 tries");
    await world.pass(DAY);
    await winDaily(world, ann);
    expect(await dailyTable(meg)).toContain("Ann · 5 tries");
  });

  test("lets no save or unfinished game bring a score back", async () => {
    const { world, ann, meg } = await withManager();
    const saved = await GEMFALL.begin(world, ann);
    await scoreGems(world, ann, saved);
    await ann.click(saved, "Save");
    await ann.click(saved, "Exit");
    expect(await table(meg, "match3")).toContain("Ann");
    const loadedAway = await loadGemfall(ann.in(world.discord.addGuild("Away").general));
    const live = await startMemory(world, ann);
    await clear(meg, ann);
    expect(live.board.text).toContain("a manager removed scores");
    expect(loadedAway.text).toContain("its save is kept");

    await ann.click(await loadGemfall(ann), "Exit");
    expect(await table(meg, "match3")).toContain("No one is here yet");
    expect(await world.results()).toMatchObject([{ scope: `dm-${ann.id}` }]);
  });
});

test("removing a member frees their name, and leaves the others alone", async () => {
  const { world, ann, meg } = await withManager();
  await winConcentration(world, ann, "Rude");
  await winConcentration(world, world.ben, "Ben", 1);
  const live = await startMemory(world, world.ben);
  const { message } = await remove(meg, { member: ann });
  expect([message.private, message.text]).toEqual([true, expect.stringContaining("Removed")]);
  expect(await scoreLines(meg)).toEqual(["1. Ben · best 6 · latest 6 · 1 game"]);
  expect((await fromMenu(ann, "Play")).modal.inputs[0].value).toBe("Ann");
  expect((await live.win({ pairs: 3 })).board.text).toContain("You won");
});

test("a guest is removed by name, even while an account has the same one", async () => {
  const { world, ann, meg } = await withManager();
  await importScores(meg, "Zoë 6\nCy 7\nDee 8");
  await winConcentration(world, ann, "Cy");
  for (const guest of [" ZOË ", "cy"]) {
    expect((await remove(meg, { guest })).message.text).toContain("Removed");
  }
  await giveName(ann, "Ann");
  expect(await scoreLines(meg)).toEqual([
    "1. Ann · best 5 · latest 5 · 1 game",
    "2. Dee (guest) · best 8 · latest 8 · 1 game",
  ]);
});

test("a removal that cannot be made says why", async () => {
  const { world, ann, meg } = await withManager();
  await winConcentration(world, ann, "Ace");
  const cases = [
    [{}, "either `member` or `guest`"],
    [{ member: ann, guest: "Ace" }, "either `member` or `guest`"],
    [{ guest: "Nobody" }, "No guest is called “Nobody”"],
    [{ guest: "ace" }, `is the name of <@${ann.id}>`],
    [{ member: world.ben }, "has no scores"],
  ] as const;
  for (const [options, cause] of cases) {
    const { message } = await meg.command("scores remove", options);
    expect([message.text, message.pings]).toEqual([expect.stringContaining(cause), []]);
  }
  expect(await scoreLines(meg)).toHaveLength(1);
});

test("a reset asks first, and a saved file puts the table back on its accounts", async () => {
  const { world, ann, meg } = await withManager();
  await winConcentration(world, ann, "Ace");
  await importScores(meg, "Cy 7");
  const before = await scoreLines(meg);
  const [file] = (await fromMenu(meg, "Save scores")).message.files;

  const { message } = await meg.command("scores reset");
  await meg.click(message, "Cancel");
  expect(await scoreLines(meg)).toEqual(before);
  expect((await reset(meg)).text).toBe("This server's scores are reset.");
  expect(await scoreLines(meg)).toEqual([]);
  await importScores(meg, file.data);
  expect(await scoreLines(meg)).toEqual(before);
});

test("Manage Server is needed, at the confirming click too", async () => {
  const { world, ann, meg } = await withManager();
  await winConcentration(world, ann, "Ace");
  expect((await ann.command("scores reset")).kind).toBe("refused");
  const { message } = await meg.command("scores reset");
  world.guild.addPlayer(meg, { manageServer: false });
  expect((await meg.click(message, "Yes, reset")).message.text).toContain("Manage Server");

  // As when a server opens the command to everyone.
  const command = world.discord.commands.find(({ name }) => name === "scores");
  Object.assign(command ?? {}, { default_member_permissions: null });
  expect((await importScores(ann, "Cy 7")).text).toContain("Manage Server");
  expect(await scoreLines(meg)).toHaveLength(1);
});
