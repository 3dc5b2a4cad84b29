import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../../src/db/migrations.ts";
import { openStore, type Where } from "../../src/db/store.ts";
import { startDaemon } from "../support/daemon.ts";
import { tempFolder } from "../support/folder.ts";
import { PATIENCE, realTimeDiscord } from "../support/program.ts";
import { emptyPlace, testStore } from "../support/store.ts";

async function claim(where: Where, count: number, ...ids: number[]) {
  const held = await (await testStore(where)).peers?.claimShards({ count, ids });
  onTestFinished(() => held?.release());
  return held;
}

test("a second process on the same shard refuses before it logs in", async () => {
  const { databaseUrl: DATABASE_URL = "" } = await emptyPlace();
  const { discord, env } = await realTimeDiscord();
  const start = (SHARD_IDS: string) =>
    startDaemon({ ...env, DATA_DIR: tempFolder(), DATABASE_URL, SHARD_COUNT: "4", SHARD_IDS });
  const first = start("0,1");
  await first.connected;
  await expect(start("1,2").connected).rejects.toThrow(
    "A running Tiletone already serves shard 1 of 4. Stop it first, or give this one other SHARD_IDS.",
  );
  expect(discord.connectedShards).toEqual([0, 1]);
  await start("2,3").connected;
  expect(discord.connectedShards).toEqual([0, 1, 2, 3]);
});

test("processes that start together keep to Discord's limit on logins between them", async () => {
  const { databaseUrl: DATABASE_URL = "" } = await emptyPlace();
  const { discord, env } = await realTimeDiscord({ maxConcurrency: 1 });
  const start = (SHARD_IDS: string) =>
    startDaemon({ ...env, DATA_DIR: tempFolder(), DATABASE_URL, SHARD_COUNT: "2", SHARD_IDS });
  await Promise.all([start("0").connected, start("1").connected]);
  expect(discord.connectedShards).toEqual([0, 1]);
  expect(discord.violations).toEqual([]);
});

test("of two that claim a shard at the same moment, exactly one gets it", async () => {
  const where = await emptyPlace();
  const outcomes = await Promise.allSettled([claim(where, 2, 0), claim(where, 2, 0)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("with another shard count, a claim is refused only if it would share servers", async () => {
  const where = await emptyPlace();
  const first = await claim(where, 2, 0);
  await expect(claim(where, 4, 1, 2)).rejects.toThrow(/shard 2 of 4\. It has a SHARD_COUNT of 2/);
  await expect(claim(where, 3, 1)).rejects.toThrow("shard 1 of 3");
  await claim(where, 4, 1, 3);
  await first?.release();
  await claim(where, 4, 0, 2);
});

test("a claim holds back no vacuuming, and is taken again after its connection is lost", async () => {
  const where = await emptyPlace();
  const { db } = await testStore(where);
  await claim(where, 1, 0);
  const query = sql<{ pid: number }>`select pid, backend_xmin, backend_xid
    from pg_locks join pg_stat_activity using (pid)
    where locktype = 'advisory' and objsubid = 2 and datname = current_database()`;
  const holders = async () => (await query.execute(db)).rows;
  const [holder] = await holders();
  expect(holder).toMatchObject({ backend_xmin: null, backend_xid: null });

  await sql`select pg_terminate_backend(${holder.pid})`.execute(db);
  const isRegained = async () => (await holders()).some(({ pid }) => pid !== holder.pid);
  await expect.poll(isRegained, PATIENCE).toBe(true);
  await expect(claim(where, 1, 0)).rejects.toThrow("already serves");
});

test("a new release does not migrate the database under one that is still running", async () => {
  const where = await emptyPlace();
  const running = await claim(where, 4, 1, 2);
  const later = { ...MIGRATIONS, "999-later": { up: async () => {} } };
  await expect(openStore(where, later)).rejects.toThrow(/Stop every Tiletone process.*: 1, 2\./);
  await (await openStore(where)).close();
  await running.release();
  await (await openStore(where, later)).close();
});
