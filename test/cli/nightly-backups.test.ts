import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startLocalDiscord } from "../../playground/discord/index.ts";
import { backupFolder, parseSettings } from "../../src/app/settings.ts";
import { REPORT_INTERVAL, readReport } from "../../src/app/status-file.ts";
import { NIGHTLY_KEPT, takeNightlyBackup } from "../../src/db/backups.ts";
import { openStore } from "../../src/db/store.ts";
import { HOUR, MINUTE } from "../../src/lib/clock.ts";
import { HandClock } from "../support/clock.ts";
import { startDaemon } from "../support/daemon.ts";
import { tempFolder } from "../support/folder.ts";
import { PATIENCE, tiletone } from "../support/program.ts";

const WRITTEN = /nightly backup is written/;

async function discordAt(time: string) {
  const clock = new HandClock(Date.parse(time));
  const discord = await startLocalDiscord({ clock });
  onTestFinished(() => discord.close());
  const DATA_DIR = join(tempFolder(), "data");
  const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, DATA_DIR };
  return { clock, env, ann: discord.addGuild("Home").addPlayer("Ann") };
}

test("the bot backs itself up after 04:00 UTC, and a game plays on from that backup", async () => {
  const { clock, env, ann } = await discordAt("2027-03-03T03:45:00Z");
  const folder = join(env.DATA_DIR, "backups");
  const bot = startDaemon(env, clock);
  await bot.connected;
  // It makes up for the night before.
  clock.jump(10 * MINUTE);
  await bot.logs(WRITTEN);
  const board = (await ann.command("memory")).message;
  await ann.click(board, "1");
  const atBackup = board.text;
  clock.jump(10 * MINUTE);
  await bot.logs(WRITTEN, 2);
  expect(readdirSync(folder)).toEqual([
    "tiletone.nightly.2027-03-02.db",
    "tiletone.nightly.2027-03-03.db",
  ]);
  await ann.click(board, "2");
  await bot.stop();

  const cwd = join(env.DATA_DIR, "..");
  expect((await tiletone(["status"], { cwd })).stdout).toMatch(/Last backup .*2027-03-03\.db/);
  const file = join(folder, "tiletone.nightly.2027-03-03.db");
  expect(await tiletone(["restore", file], { cwd })).toMatchObject({ status: 0 });
  await startDaemon(env, clock).connected;
  // The board on screen is ahead of the backup, so the first click only redraws it.
  expect((await ann.click(board, "3")).frame?.text).toBe(atBackup);
  clock.jump(1000);
  expect((await ann.click(board, "3")).frame?.text).toContain("8 tries left");
});

test("a backup that fails makes the bot unwell until a later try succeeds", async () => {
  const { clock, env } = await discordAt("2027-03-03T12:00:00Z");
  const BACKUP_DIR = join(tempFolder(), "elsewhere");
  writeFileSync(BACKUP_DIR, "A file is in the folder's way.");
  const bot = startDaemon({ ...env, BACKUP_DIR }, clock);
  const notes = () => {
    clock.jump(REPORT_INTERVAL);
    return readReport(join(env.DATA_DIR, "status.json"))?.notes;
  };
  await bot.connected;
  clock.jump(10 * MINUTE);
  const [failure] = await bot.logs(/nightly backup failed.*elsewhere.*cannot be written/);
  await expect.poll(notes, PATIENCE).toEqual([failure]);

  rmSync(BACKUP_DIR);
  clock.jump(HOUR);
  await bot.logs(WRITTEN);
  await expect.poll(notes, PATIENCE).toEqual([]);
  expect(readdirSync(BACKUP_DIR)).toEqual(["tiletone.nightly.2027-03-03.db"]);
});

test("the last seven are kept, other files are left, and a damaged database deletes none", async () => {
  const [dataDir, folder] = [tempFolder(), tempFolder()];
  await (await openStore({ dataDir })).close();
  const names = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((day) => `tiletone.nightly.2027-03-0${day}.db`);
  for (const name of ["mine.db", ...names.slice(0, -1)]) writeFileSync(join(folder, name), "");
  await takeNightlyBackup(dataDir, folder, "2027-03-09");
  expect(readdirSync(folder)).toEqual(["mine.db", ...names.slice(2)]);

  writeFileSync(join(dataDir, "tiletone.db"), "not a database ".repeat(20));
  await expect(takeNightlyBackup(dataDir, folder, "2027-03-10")).rejects.toThrow("is damaged");
  expect(readdirSync(folder)).toEqual(["mine.db", ...names.slice(2)]);
});

test("the privacy policy states the number that is kept", () => {
  expect(readFileSync("docs/privacy.md", "utf8")).toContain(`keeps the last ${NIGHTLY_KEPT}`);
});

test.each([
  [{}, "/bot/backups"],
  [{ BACKUP_DIR: "/mnt/safe" }, "/mnt/safe"],
  [{ BACKUP_DIR: "off" }, undefined],
  [{ BACKUP_DIR: "False" }, undefined],
  [{ DATABASE_URL: "postgres://host/database" }, undefined],
])("with %j, nightly backups go to %s", (env, folder) => {
  expect(backupFolder(parseSettings({ DATA_DIR: "/bot", ...env }))).toBe(folder);
});
