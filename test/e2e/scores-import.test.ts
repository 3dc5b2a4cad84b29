import { expect, test } from "vitest";
import { fromMenu, importScores, scoreLines, winConcentration } from "../games/pairs/sitting.ts";
import { startWorld } from "./world.ts";

async function withManager() {
  const world = await startWorld();
  return { world, meg: world.addPlayer("Meg", { manageServer: true }) };
}

test("Save scores gives a file that loads into another server, and changes nothing here", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Zoë");
  await winConcentration(world, world.ben, "=1+1", 2);
  const { message } = await fromMenu(meg, "Save scores");
  const [{ data }] = message.files;
  expect(message.private).toBe(true);
  expect(data.toString()).toBe(
    '\ufeff"Name","Best","Latest","Games played"\r\n"Zoë",5,5,1\r\n"\'=1+1",7,7,1\r\n',
  );

  const before = await scoreLines(meg);
  expect((await importScores(meg, data)).text).toContain("2 already listed, 0 new guests");
  expect(await scoreLines(meg)).toEqual(before);

  const max = world.addPlayer("Max", { manageServer: true }, world.discord.addGuild("Away"));
  await importScores(max, data);
  expect(await scoreLines(max)).toEqual([
    "1. Zoë (guest) · best 5 · latest 5 · 1 game",
    "2. =1\\+1 (guest) · best 7 · latest 7 · 1 game",
  ]);
});

test("a listed name is updated and keeps the better score", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Ann", 3);
  await winConcentration(world, world.ben, "Ben", 2);
  await importScores(meg, "\ufeffOur scores;\r\n\r\nName;Best\r\nANN;6\r\n;\r\nben;9\r\n");
  await importScores(meg, "Cy 12\ncy 10");
  expect(await scoreLines(meg)).toEqual([
    "1. Ann · best 6 · latest 6 · 1 game",
    "2. Ben · best 7 · latest 9 · 1 game",
    "3. Cy (guest) · best 10 · latest 10 · 1 game",
  ]);
});

test("a player who takes a guest's name inherits no score", async () => {
  const { world, meg } = await withManager();
  await importScores(meg, "Cy 5");
  await winConcentration(world, world.ann, "cy", 3);
  expect(await scoreLines(meg)).toEqual(["1. cy · best 8 · latest 8 · 1 game"]);
  await winConcentration(world, world.ann, "Ann", 3);
  expect((await scoreLines(meg))[0]).toBe("1. Cy (guest) · best 5 · latest 5 · 1 game");
});

test("a bad line is named, and nothing is imported", async () => {
  const { meg } = await withManager();
  const { text } = await importScores(meg, "Ann 7\nBo seven");
  expect(text).toMatch(/^Line 2: .*not a whole number.* Nothing was imported\.$/);
  expect(await scoreLines(meg)).toEqual([]);
});

test("64 KiB is imported, and a byte more is refused before it is downloaded", async () => {
  const { world, meg } = await withManager();
  const full = Array.from({ length: 8192 }, (_, index) => `p${1000 + index} 7\n`).join("");
  expect((await importScores(meg, `${full}\n`)).text).toContain("the limit is 64 KiB");
  expect(world.discord.files).toMatchObject([{ downloads: 0 }]);
  expect((await importScores(meg, full)).text).toContain("Imported 8,192 players");
  expect(await scoreLines(meg)).toHaveLength(20);
});

test("twenty of the longest names fit in Scores", async () => {
  const { meg } = await withManager();
  const names = Array.from({ length: 20 }, (_, index) => String.fromCodePoint(0x1f600 + index));
  await importScores(meg, names.map((emoji) => `${emoji.repeat(20)} 7`).join("\n"));
  expect(await scoreLines(meg)).toHaveLength(20);
});
