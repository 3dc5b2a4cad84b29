import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeCertificate } from "../../playground/voice/certificate.ts";
import { parseSettings } from "../../src/app/settings.ts";
import { checkDatabase } from "../../src/cli/checks.ts";
import { readMeta, writeMeta } from "../../src/db/meta.ts";
import { connectPostgres, openStore } from "../../src/db/store.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { Unreachable } from "../../src/lib/operator-error.ts";
import { allShards } from "../../src/lib/shards.ts";
import { startDaemon } from "../support/daemon.ts";
import { tempFolder } from "../support/folder.ts";
import { freePort } from "../support/port.ts";
import { account, startCluster } from "../support/postgres.ts";
import { PATIENCE, realTimeDiscord, tiletone } from "../support/program.ts";
import { emptyPlace, testStore } from "../support/store.ts";

/** Writes files that only the database's user may read, and returns their folder. */
async function serverFiles(files: Record<string, string>) {
  const [folder, { uid = -1, gid = -1 }] = [tempFolder(), await account()];
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(folder, name), contents, { mode: 0o600 });
  }
  for (const name of ["", ...Object.keys(files)]) chownSync(join(folder, name), uid, gid);
  return folder;
}

/** PgBouncer in transaction mode, which refuses start-up parameters that it does not know. */
async function behindPooler(databaseUrl = "") {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const settings = `[databases]\n* = host=127.0.0.1 port=${url.port} user=${url.username}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =
auth_type = any\npool_mode = transaction\n`;
  const pooler = spawn("pgbouncer", ["pooler.ini"], {
    ...(await account()),
    cwd: await serverFiles({ "pooler.ini": settings }),
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  let output = "";
  pooler.stderr.on("data", (chunk) => (output += chunk));
  await once(pooler, "spawn");
  onTestFinished(() => void pooler.kill());
  await expect.poll(() => output, PATIENCE).toContain("process up");
  url.port = String(port);
  return url.href;
}

test("a private CA is refused with the cure, and the cure works", async () => {
  const { cert, key } = await makeCertificate();
  const folder = await serverFiles({ "ca.pem": cert, "key.pem": key });
  const cluster = await startCluster(
    `-c ssl=on -c ssl_cert_file=${folder}/ca.pem -c ssl_key_file=${folder}/key.pem`,
  );
  onTestFinished(async () => void (await cluster.remove()));

  const refusal = await connectPostgres(`${cluster.url}?sslmode=require`).catch((error) => error);
  expect(refusal).not.toBeInstanceOf(Unreachable);
  const [cure] = /\?sslmode=\S+/.exec(refusal.message) ?? [""];
  const databaseUrl = cluster.url + cure.replace("/path/to", folder);
  const { db } = await testStore({ dataDir: tempFolder(), databaseUrl });
  const encrypted = sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
  expect((await encrypted.execute(db)).rows).toEqual([{ ssl: true }]);
});

test("behind a pooler the doctor passes, the bot works, and its limit on locks stays its own", async () => {
  const { dataDir, databaseUrl: direct } = await emptyPlace();
  const databaseUrl = await behindPooler(direct);
  const store = await testStore({ dataDir, databaseUrl });
  expect(
    await checkDatabase(parseSettings({ DATA_DIR: dataDir, DATABASE_URL: databaseUrl })),
  ).toMatch(/is up to date$/);

  await store.write((db) => writeMeta(db, "move", "1"));
  expect(await readMeta(store.db, "move")).toBe("1");
  const limit = sql`show lock_timeout`;
  expect((await store.transact((db) => limit.execute(db))).rows).toEqual([
    { lock_timeout: "50ms" },
  ]);
  expect((await limit.execute(store.db)).rows).toEqual([{ lock_timeout: "0" }]);

  const other = await testStore({ dataDir, databaseUrl });
  const claim = await store.peers?.claimShards(allShards(1));
  await expect(other.peers?.claimShards(allShards(1))).rejects.toThrow("already serves shard 0");
  await claim?.release();
});

test("the doctor fails where only the connection for moves would", async () => {
  const { databaseUrl = "" } = await emptyPlace();
  const admin = await connectPostgres(databaseUrl);
  onTestFinished(() => admin.close());
  await sql`create role one_at_a_time login connection limit 1`.execute(admin.db);
  const DATABASE_URL = databaseUrl.replace("tiletone@", "one_at_a_time@");
  await expect(
    checkDatabase(parseSettings({ DATA_DIR: tempFolder(), DATABASE_URL })),
  ).rejects.toThrow("too many connections");
});

test("after a quiet spell, a click finds its connection still open", async () => {
  const { db } = await testStore();
  const backend = async () => (await sql`select pg_backend_pid()`.execute(db)).rows;
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const before = await backend();
  vi.advanceTimersByTime(10 * MINUTE);
  expect(await backend()).toEqual(before);
});

test("a start waits for a database that is down, says so, and asks Discord nothing", async () => {
  const cluster = await startCluster();
  onTestFinished(async () => void (await cluster.remove()));
  await cluster.crash();
  const { discord, env } = await realTimeDiscord();
  const settings = { ...env, DATA_DIR: tempFolder(), DATABASE_URL: cluster.url };
  const { clock, connected, logs, stop } = startDaemon(settings);

  await logs(/^PostgreSQL at .* cannot be reached .*ECONNREFUSED.* Trying again in 2 seconds\.$/);
  clock.jump(2 * SECOND);
  await logs(/Trying again in 4 seconds/);
  expect(discord.requestCount).toBe(0);
  expect(await tiletone(["status"], { cwd: tempFolder(), env: settings })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Tiletone is starting.*\nPostgreSQL at .* cannot be reached/),
  });

  await cluster.start();
  clock.jump(4 * SECOND);
  await connected;
  expect(await tiletone(["status"], { cwd: tempFolder(), env: settings })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Database +[\d.]+ MB in PostgreSQL at /m),
  });
  await stop();
});

test("a wrong database name is not waited for", async () => {
  const { dataDir, databaseUrl } = await emptyPlace();
  const refusal = await openStore({ dataDir, databaseUrl: `${databaseUrl}x` }).catch(
    (error) => error,
  );
  expect(refusal.message).toContain("does not exist");
  expect(refusal).not.toBeInstanceOf(Unreachable);
});
