import { existsSync, readdirSync, writeFileSync } from "node:fs";
import fs from "node:fs/promises";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { version } from "../../package.json";
import { REPORT_INTERVAL, readReport } from "../../src/app/status-file.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { preloadArt } from "../support/art.ts";
import { startDaemon } from "../support/daemon.ts";
import { tempFolder } from "../support/folder.ts";
import { launchBot, PATIENCE, realTimeDiscord, tiletone } from "../support/program.ts";

const notWell = (words: RegExp) => ({ status: 1, stdout: expect.stringMatching(words) });

test("status describes a running bot, and says how a stopped or killed one ended", async () => {
  const { discord, env, ann } = await realTimeDiscord();
  discord.addGuild("Other");
  const cwd = tempFolder();
  const bot = await launchBot({ cwd, env });
  const board = (await ann.command("memory")).message;
  for (const button of ["1", "2", "Quit"]) await ann.click(board, button);
  await tiletone(["backup", "mine.db"], { cwd });
  // A second bot is refused, and must leave the first one's report alone.
  expect((await tiletone([], { cwd, env })).status).toBe(1);

  const running = await tiletone(["status"], { cwd });
  expect(running.stdout.split("\n")).toEqual([
    "Tiletone is running, and all is well.",
    "",
    `Version      ${version}`,
    expect.stringMatching(/^Uptime +\d+ (second|minute)s?$/),
    "Servers      2",
    "Games today  1 finished since midnight UTC",
    expect.stringMatching(/^Database +[\d.]+ [kM]B in .*tiletone\.db, with [\d.]+ [MG]B free$/),
    expect.stringMatching(/^Last backup +\d+ \w+ ago, in .*mine\.db$/),
    "",
  ]);
  expect(running.status).toBe(0);

  await bot.kill("SIGTERM");
  expect(await tiletone(["status"], { cwd })).toMatchObject(
    notWell(/^Tiletone is not running\.\nIt stopped .* ago\.\nIt was asked to stop \(SIGTERM\)/),
  );
  await (await launchBot({ cwd, env })).kill();
  expect(await tiletone(["doctor"], { cwd, env })).toMatchObject({
    stdout: expect.stringMatching(/^warn +Running: Tiletone is not running/m),
  });
  expect(await tiletone(["status"], { cwd })).toMatchObject(
    notWell(/^Tiletone is not running\.\n.*crashed, was killed/),
  );
}, 180_000);

test("status exits with 1 while the database takes no write, or the bot has fallen silent", async () => {
  const { env } = await realTimeDiscord();
  const cwd = tempFolder();
  const [database, file] = ["tiletone.db", "status.json"].map((name) => join(cwd, "data", name));
  const { clock, connected } = startDaemon({ ...env, DATA_DIR: join(cwd, "data") });
  await connected;
  const other = new Database(database).exec("begin immediate");
  onTestFinished(() => void other.close());
  clock.jump(REPORT_INTERVAL);
  await expect.poll(() => readReport(file)?.notes, PATIENCE).toHaveLength(1);
  expect(await tiletone(["status"], { cwd })).toMatchObject(
    notWell(/^Tiletone is running, but is not well\.\nThe database takes no writes/),
  );

  other.exec("rollback");
  clock.jump(REPORT_INTERVAL);
  await expect.poll(() => readReport(file)?.notes, PATIENCE).toEqual([]);
  writeFileSync(file, JSON.stringify({ ...readReport(file), at: Date.now() - 5 * MINUTE }));
  expect(await tiletone(["status"], { cwd })).toMatchObject(notWell(/reported 5 minutes ago/));
});

test("a report that the disk holds up waits in the background, and does not replace a later one", async () => {
  const { env } = await realTimeDiscord();
  const DATA_DIR = tempFolder();
  const { clock, connected, stop } = startDaemon({ ...env, DATA_DIR });
  await connected;
  const { rename } = fs;
  let freeDisk: () => void;
  const held = vi.spyOn(fs, "rename").mockImplementationOnce(async (from, to) => {
    await new Promise<void>((resolve) => {
      freeDisk = resolve;
    });
    return rename(from, to);
  });
  clock.jump(REPORT_INTERVAL);
  await expect.poll(() => held.mock.calls, PATIENCE).toHaveLength(1);

  const stopped = stop();
  freeDisk();
  await stopped;
  expect(readReport(join(DATA_DIR, "status.json")).state).toBe("stopped");
});

test("status shows how far the art is, and when Discord takes more", async () => {
  const { discord, env } = await realTimeDiscord();
  const cwd = tempFolder();
  await preloadArt(discord, []);
  const icons = discord.emojis.all.length;
  discord.faults.rest = ({ method }) =>
    method === "POST" ? { kind: "rate-limit", retryAfterMs: 40 * MINUTE } : undefined;
  const { clock, connected } = startDaemon({ ...env, DATA_DIR: join(cwd, "data"), ART: "on" });
  const bot = await connected;
  await expect.poll(() => bot.artProgress().waitMs, PATIENCE).toBeGreaterThan(0);
  clock.jump(REPORT_INTERVAL);
  const file = join(cwd, "data", "status.json");
  await expect.poll(() => readReport(file)?.art?.waitMs, PATIENCE).toBeGreaterThan(0);
  const { status, stdout } = await tiletone(["status"], { cwd });
  expect(stdout).toMatch(
    new RegExp(`^Art +${icons} of \\d+ pieces .* more in (39|40) minutes \\(to come: simon, `, "m"),
  );
  expect(status).toBe(0);
});

test("status says why a start failed", async () => {
  const { env } = await realTimeDiscord();
  const cwd = tempFolder();
  await expect(
    startDaemon({ ...env, DISCORD_TOKEN: "wrong", DATA_DIR: join(cwd, "data") }).connected,
  ).rejects.toThrow();
  expect(await tiletone(["status"], { cwd })).toMatchObject(
    notWell(/not running\.\nIt stopped .*\nDiscord refused DISCORD_TOKEN/),
  );
});

test.each(["status", "doctor", "backup new.db", "copy --to postgres://127.0.0.1:9/x"])(
  "in the wrong folder, %s says where it looked and makes nothing",
  async (command) => {
    const cwd = tempFolder();
    const { status, stdout, stderr } = await tiletone(command.split(" "), { cwd });
    expect(stdout + stderr).toContain(
      `no settings at ${cwd}/.env, and there is no database at ${cwd}/data/tiletone.db`,
    );
    expect(stdout).not.toContain("will be made");
    expect([status, readdirSync(cwd)]).toEqual([1, []]);
  },
);

test("with --require-token, a missing token is an error that says where it looked", async () => {
  const cwd = tempFolder();
  const start = () => tiletone(["start", "--require-token"], { cwd });
  expect(await start()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`DISCORD_TOKEN is not set, and there is no ${cwd}/.env.`),
  });
  writeFileSync(join(cwd, ".env"), "BOT_TOKEN=a.b.c");
  expect(await start()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Did you mean DISCORD_TOKEN\?\nDISCORD_TOKEN is not set\./),
  });
  expect(existsSync(join(cwd, "data"))).toBe(false);
});
