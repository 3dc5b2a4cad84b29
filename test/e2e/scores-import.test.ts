import { expect, test } from "vitest";
import { confirmImport } from "../../src/features/concentration/imports.ts";
import { previewImport as answerUpload } from "../../src/features/concentration/preview.ts";
import { MAX_FILE_BYTES } from "../../src/features/concentration/score-file/format.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { tell } from "../../src/ui/reply.ts";
import {
  fromMenu,
  giveName,
  importScores,
  previewImport,
  scoreLines,
  winConcentration,
} from "../games/pairs/sitting.ts";
import { t } from "../support/games.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";
import { startWorld } from "./world.ts";

async function withManager() {
  const world = await startWorld();
  return { world, meg: world.addPlayer("Meg", { manageServer: true }) };
}

const savedFile = async (player) => (await fromMenu(player, "Save scores")).message.files[0].data;

const reset = async (manager) =>
  manager.click((await manager.command("scores reset")).message, "Yes, reset");

const guests = (count: number) =>
  Array.from({ length: count }, (_, index) => `Player number ${index},7\n`).join("");

test("Save scores gives a file that loads into another server, and changes nothing here", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Zoë");
  await winConcentration(world, world.ben, "=1+1", 2);
  const { message } = await fromMenu(meg, "Save scores");
  const [{ data }] = message.files;
  expect(message.private).toBe(true);
  expect(data.toString().replace(/k[0-9a-f]{16}/g, "KEY")).toBe(
    '\ufeff"Name","Best","Latest","Games played","Key"\r\n"Zoë",5,5,1,"KEY"\r\n"\'=1+1",7,7,1,"KEY"\r\n',
  );
  const again = await previewImport(meg, data);
  expect([again.text, again.buttons]).toEqual([expect.stringContaining("nothing to import"), []]);

  // The same account, under the same name, has another key there.
  const away = world.discord.addGuild("Away");
  const max = world.addPlayer("Max", { manageServer: true }, away);
  await winConcentration(world, world.ann.in(away.general), "Zoë", 4);
  await importScores(max, data);
  expect(await scoreLines(max)).toEqual([
    "1. Zoë (guest) · best 5 · latest 5 · 1 game",
    "2. =1\\+1 (guest) · best 7 · latest 7 · 1 game",
    "3. Zoë · best 9 · latest 9 · 1 game",
  ]);
});

test("an import shows what it read, and writes only when asked to", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Ann", 3);
  await winConcentration(world, world.ben, "Ben", 2);
  const before = await scoreLines(meg);
  const file = "Our scores\nName,Score,Best\nANN,9,6\nben,9,7\nCy,9,8";
  const preview = await previewImport(meg, file);
  expect(preview.private).toBe(true);
  expect(preview.text.split("\n").slice(1)).toEqual([
    "-# Scores are tries. Nothing has changed yet.",
    "-# Columns used: “Name” as the name, “Best” as the best score.",
    "-# Columns ignored: Score.",
    "-# 1 line above the headings is ignored.",
    "-# The file has no keys, so players are matched by the names that they have here now.",
    "**1 new guest** (no account)",
    "-# Cy · best 8 · latest 8 · 1 game",
    expect.stringContaining("deleted their data"),
    "**1 line changes**",
    "-# Ann · best 8 → 6 · latest 8 → 6",
    "1 line stays as it is.",
  ]);
  expect(await scoreLines(meg)).toEqual(before);
  await meg.click(preview, "Cancel");
  expect(preview.text).toBe("Nothing was imported.");
  expect(await scoreLines(meg)).toEqual(before);
  expect(await tablesHolding(world, '"Cy')).toEqual([]);

  expect((await importScores(meg, file)).text).toContain("Imported 3 players.");
  expect(await scoreLines(meg)).toEqual([
    "1. Ann · best 6 · latest 6 · 1 game",
    "2. Ben · best 7 · latest 7 · 1 game",
    "3. Cy (guest) · best 8 · latest 8 · 1 game",
  ]);
});

test("a preview outlives a restart, needs Manage Server, and lapses unanswered", async () => {
  const { world, meg } = await withManager();
  const [kept, left] = [await previewImport(meg, "Cy 7"), await previewImport(meg, "Deirdre 8")];
  await world.restart();
  world.guild.addPlayer(meg, { manageServer: false });
  expect((await meg.click(kept, "Import")).message.text).toContain("Manage Server");
  world.guild.addPlayer(meg, { manageServer: true });
  await meg.click(kept, "Import");
  await world.pass(16 * MINUTE);
  expect(await tablesHolding(world, "Deirdre")).toEqual([]);
  await meg.click(left, "Import");
  expect(left.text).toContain("this press did nothing");
  expect(await scoreLines(meg)).toEqual(["1. Cy (guest) · best 7 · latest 7 · 1 game"]);
});

test("an import that was agreed to is finished after a crash", async () => {
  const { world, meg } = await withManager();
  await previewImport(meg, guests(250));
  const [pending] = await world.db.selectFrom("imports").select(["id", "scope"]).execute();
  await confirmImport(world.db, pending);
  await world.restart();
  expect(await world.db.selectFrom("bests").select("name").execute()).toHaveLength(250);
  expect(await tablesHolding(world, pending.id)).toEqual([]);
});

test("a score returns to its account after a rename, whoever has the old name", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Cleo");
  const file = await savedFile(meg);
  await giveName(world.ann, "Patra");
  await reset(meg);
  await winConcentration(world, world.ben, "Cleo", 3);
  const preview = await previewImport(meg, file);
  expect(preview.text.split("\n").slice(2)).toEqual([
    "**1 member returns to the leaderboard**",
    "-# Patra · best 5 · latest 5 · 1 game",
  ]);
  await meg.click(preview, "Import");
  expect(await scoreLines(meg)).toEqual([
    "1. Patra · best 5 · latest 5 · 1 game",
    "2. Cleo · best 8 · latest 8 · 1 game",
  ]);
});

test("a deleted player's key becomes a guest, even if they play again", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Ann");
  const file = await savedFile(meg);
  expect(file.toString()).not.toContain(world.ann.id);
  await deleteData(world.ann);
  await winConcentration(world, world.ann, "Ann", 1);
  const preview = await previewImport(meg, file);
  expect(preview.text).toMatch(
    /1 guest.*account not found.*\n.*Ann · best 5.*\n⚠️.*deleted their data/,
  );
  await meg.click(preview, "Import");
  expect(await scoreLines(meg)).toEqual([
    "1. Ann (guest) · best 5 · latest 5 · 1 game",
    "2. Ann · best 6 · latest 6 · 1 game",
  ]);
});

test("a guest stays on the table, and in its file, when a player takes the name", async () => {
  const { world, meg } = await withManager();
  await importScores(meg, "Cy 5");
  await winConcentration(world, world.ann, "cy", 3);
  const both = ["1. Cy (guest) · best 5 · latest 5 · 1 game", "2. cy · best 8 · latest 8 · 1 game"];
  expect(await scoreLines(meg)).toEqual(both);
  const file = await savedFile(meg);
  await reset(meg);
  await importScores(meg, file);
  expect(await scoreLines(meg)).toEqual(both);
});

test("a line added to a saved file by hand is matched by name", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Ann", 3);
  await importScores(meg, `${await savedFile(meg)}ann,6\r\n`);
  expect(await scoreLines(meg)).toEqual(["1. Ann · best 6 · latest 6 · 1 game"]);
});

test("equal scores share a rank", async () => {
  const { meg } = await withManager();
  await importScores(meg, "Zed 6\nAl 6\nCy 7");
  const lines = await scoreLines(meg);
  expect(lines.map((line) => line.split(" (")[0])).toEqual(["1. Zed", "1. Al", "3. Cy"]);
});

test("a bad line is named, and nothing is imported", async () => {
  const { meg } = await withManager();
  const { text } = await importScores(meg, "Ann 7\nBo seven");
  expect(text).toMatch(/^Line 2: .*not a whole number.* Nothing was imported\.$/);
  expect(await scoreLines(meg)).toEqual([]);
});

test("our own file of 3,000 players loads, in the same order", async () => {
  const { meg } = await withManager();
  const preview = await previewImport(meg, guests(3000));
  expect(preview.text).toMatch(/3,000 new guests.*number 1 .*2,997 more.*number 2999 /s);
  await meg.click(preview, "Import");
  const file = await savedFile(meg);
  expect(file.length).toBeGreaterThan(64 * 1024);
  await reset(meg);
  expect((await importScores(meg, file)).text).toContain("Imported 3,000 players");
  expect((await savedFile(meg)).equals(file)).toBe(true);
});

// The local Discord gives no member the higher upload limit that a subscription buys.
test("a file over the limit is refused before it is downloaded", () => {
  const request = { t, attachmentOption: () => ({ size: MAX_FILE_BYTES + 1 }) };
  expect(answerUpload(request as never, {} as never)).toEqual(
    tell("That file is too big: the limit is 10 MiB. Nothing was imported."),
  );
});

test("twenty of the longest names fit in a preview, and in Scores", async () => {
  const { meg } = await withManager();
  const names = Array.from({ length: 20 }, (_, index) => String.fromCodePoint(0x1f600 + index));
  await importScores(meg, names.map((emoji) => `${emoji.repeat(20)} 7`).join("\n"));
  expect(await scoreLines(meg)).toHaveLength(20);
});

test("a manager's file keeps a blocked member through a reset, and a player's leaves them out", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Ann");
  await winConcentration(world, world.ben, "Ben", 1);
  await meg.command("scores block", { member: world.ann });
  const { message: bens } = await fromMenu(world.ben, "Save scores");
  expect(bens.text).toContain("Blocked members are left out");
  expect(bens.files[0].data.toString()).not.toContain("Ann");

  const file = await savedFile(meg);
  await reset(meg);
  await importScores(meg, file);
  expect(await scoreLines(meg)).toHaveLength(1);
  await meg.command("scores unblock", { member: world.ann });
  expect((await scoreLines(meg))[0]).toBe("1. Ann · best 5 · latest 5 · 1 game");
});

test("an unknown id does nothing", async () => {
  const { world, meg } = await withManager();
  await winConcentration(world, world.ann, "Ace");
  const preview = await previewImport(meg, "Cy 7");
  const imports = preview.button("Import").customId;
  const ids = [
    "yes:",
    "yes:x",
    "yes:remove",
    "yes:remove:chess:1",
    `no:remove::${world.ann.id}`,
    "clear-name",
    "unblock:x",
  ];
  for (const id of [...ids.map((it) => `scores:${it}`), imports.replace("yes", "maybe")])
    expect((await meg.forceClick(preview, id)).message.text).toBe(t("router.unknown"));
  await meg.click(preview, "Import");
  expect(await scoreLines(meg)).toHaveLength(2);
});
