import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../src/db/store.ts";
import { tempFolder } from "../support/folder.ts";
import { launchBot, realTimeDiscord, tiletone } from "../support/program.ts";

const refusal = (cause: string) => ({ status: 1, stderr: expect.stringContaining(cause) });

test("a backup taken in mid-game restores to that move, and the replaced file is kept", async () => {
  const { env, ann } = await realTimeDiscord();
  const cwd = tempFolder();
  const bot = await launchBot({ cwd, env });
  const board = (await ann.command("memory")).message;
  await ann.click(board, "1");
  const atBackup = board.text;

  expect(await tiletone(["backup", "backups/one.db"], { cwd })).toMatchObject({ status: 0 });
  expect(readdirSync(join(cwd, "backups"))).toEqual(["one.db"]);
  expect(await tiletone(["backup", "backups/one.db"], { cwd })).toMatchObject(
    refusal("already exists"),
  );
  expect(await tiletone(["restore", "backups/one.db"], { cwd })).toMatchObject(
    refusal("A running Tiletone"),
  );
  await ann.click(board, "2");
  const atKill = board.text;
  await bot.kill();

  const restored = await tiletone(["restore", "backups/one.db"], { cwd });
  const [, kept] = /kept for 7 days as (.*)\.\n/.exec(restored.stdout) ?? [];
  const again = await launchBot({ cwd, env });
  expect((await ann.click(board, "3")).frame?.text).toBe(atBackup);
  await again.kill();

  // The later move was still in the log when the bot was killed.
  expect(await tiletone(["restore", kept], { cwd })).toMatchObject({ status: 0 });
  await launchBot({ cwd, env });
  expect((await ann.click(board, "3")).frame?.text).toBe(atKill);
});

test("a backup restores into an empty folder, as on a new machine, and says where it went", async () => {
  const [old, cwd] = [tempFolder(), tempFolder()];
  await (await openStore({ dataDir: old })).close();
  expect(await tiletone(["restore", join(old, "tiletone.db")], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(join(cwd, "data", "tiletone.db")),
  });
});

test("restore checks the file first, and changes nothing if it is bad", async () => {
  const cwd = tempFolder();
  const live = join(cwd, "data", "tiletone.db");
  await (await openStore({ dataDir: join(cwd, "data") })).close();
  const before = readFileSync(live);
  writeFileSync(join(cwd, "empty.db"), "");
  writeFileSync(join(cwd, "cut.db"), before.subarray(0, 10_000));

  expect(await tiletone(["restore", "none.db"], { cwd })).toMatchObject(refusal("no file at"));
  expect(await tiletone(["restore", "empty.db"], { cwd })).toMatchObject(
    refusal("holds no Tiletone data"),
  );
  expect(await tiletone(["restore", "cut.db"], { cwd })).toMatchObject(
    refusal("cut.db is damaged"),
  );
  expect(readFileSync(live).equals(before)).toBe(true);
  expect(readdirSync(join(cwd, "data")).sort()).toEqual(["tiletone.db", "tiletone.db.lock"]);
});

test("backup and copy say so when there is no database", async () => {
  const cwd = tempFolder();
  mkdirSync(join(cwd, "data"));
  writeFileSync(join(cwd, ".env"), "LOG_LEVEL=info\n");
  const to = "postgres://127.0.0.1:9/none";
  expect(await tiletone(["backup", "one.db"], { cwd })).toMatchObject(refusal("Check DATA_DIR"));
  expect(await tiletone(["copy", "--to", to], { cwd })).toMatchObject(refusal("Check DATA_DIR"));
  expect(await tiletone(["copy", "--to", "one.db"], { cwd })).toMatchObject(
    refusal("--to is not an address"),
  );
});
