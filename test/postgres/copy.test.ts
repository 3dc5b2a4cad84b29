import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { tempFolder } from "../support/folder.ts";
import { createDatabase } from "../support/postgres.ts";
import { launchBot, realTimeDiscord, tiletone } from "../support/program.ts";

test("a game begun on SQLite goes on after a copy to PostgreSQL, and after a backup from there", async () => {
  const { env, ann } = await realTimeDiscord();
  const cwd = tempFolder();
  const url = await createDatabase(inject("postgres") ?? "");
  const copy = () => tiletone(["copy", "--to", url], { cwd });

  const onSqlite = await launchBot({ cwd, env });
  const board = (await ann.command("memory", { mode: "full" })).message;
  await ann.click(board, "1");
  expect((await copy()).stderr).toContain("A running Tiletone");
  await onSqlite.kill();

  const copied = await copy();
  expect(copied.status).toBe(0);
  expect(copied.stderr).toContain("Copying sessions: 1 of 1 row");
  expect(copied.stdout).toContain("sessions: 1 row in SQLite, 1 in PostgreSQL");
  expect((await copy()).stderr).toContain("already holds Tiletone data");

  const postgres = { ...env, DATABASE_URL: url };
  const onPostgres = await launchBot({ cwd, env: postgres });
  expect((await ann.click(board, "2")).frame?.text).toContain("1 try");
  expect((await tiletone(["doctor"], { cwd, env: postgres })).stdout).toMatch(
    /ok +Database: PostgreSQL/,
  );
  const elsewhere = tempFolder();
  const file = join(elsewhere, "data", "tiletone.db");
  expect((await tiletone(["backup", file], { cwd, env: postgres })).status).toBe(0);
  await onPostgres.kill();

  await launchBot({ cwd: elsewhere, env });
  await ann.click(board, "3");
  expect((await ann.click(board, "4")).frame?.text).toContain("2 tries");
});

test("an address that lets no one in is named without its password", async () => {
  const { env } = await realTimeDiscord();
  const { host } = new URL(inject("postgres") ?? "");
  const DATABASE_URL = `postgres://me:secret@${host}/games`;
  const { status, stderr } = await tiletone([], {
    cwd: tempFolder(),
    env: { ...env, DATABASE_URL },
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /^PostgreSQL at 127\.0\.0\.1:\d+\/games let no one in .*DATABASE_URL\.\n$/,
  );
  expect(stderr).not.toContain("secret");
});
