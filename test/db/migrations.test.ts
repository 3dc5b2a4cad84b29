import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { backUp } from "../../src/db/copy.ts";
import { listTables, readFormat } from "../../src/db/format.ts";
import { MIGRATIONS } from "../../src/db/migrations.ts";
import { readSqlite } from "../../src/db/sqlite.ts";
import { openStore, openToRead } from "../../src/db/store.ts";
import { recordResult } from "../../src/features/results/record.ts";
import { nameKey } from "../../src/lib/names.ts";
import { emptyPlace, result, testStore } from "../support/store.ts";

const addTable = (db) => sql`create table extra (id text)`.execute(db);
const NEXT = { ...MIGRATIONS, "999-next": { up: addTable } };
const backups = (folder: string) => readdirSync(folder).filter((name) => name.includes("before"));

async function placeWithAScore() {
  const where = await emptyPlace();
  const store = await openStore(where);
  await store.transact((db) => recordResult(db, result("ann", 7)));
  await store.close();
  return where;
}

test("a migration is preceded by a backup in the old format, and a plain start by none", async () => {
  const where = await placeWithAScore();
  await (await openStore(where)).close();
  expect(backups(where.dataDir)).toEqual([]);

  const store = await openStore(where, NEXT);
  expect(await listTables(store.db)).toContain("extra");
  await store.close();

  const [name, ...others] = backups(where.dataDir);
  expect(others).toEqual([]);
  const backup = readSqlite(join(where.dataDir, name), "");
  expect(await readFormat(backup)).toEqual({ applied: Object.keys(MIGRATIONS), pending: [] });
  expect(await backup.db.selectFrom("results").selectAll().execute()).toEqual([result("ann", 7)]);
  await backup.close();
});

test("a migration that fails halfway leaves the database as it was", async () => {
  const where = await placeWithAScore();
  const up = (db) => addTable(db).then(() => Promise.reject(new Error("halfway")));
  await expect(openStore(where, { ...MIGRATIONS, "999-next": { up } })).rejects.toThrow("halfway");
  expect(await listTables((await testStore(where)).db)).not.toContain("extra");
});

test("a database from a newer release is refused", async () => {
  const where = await emptyPlace();
  await (await openStore(where, NEXT)).close();
  await expect(openStore(where)).rejects.toThrow(/written by a newer release \(format 999-next\)/);
});

test("a backup is of one moment, while results keep arriving", async () => {
  const where = await emptyPlace();
  const store = await testStore(where);
  const record = (n: number) => store.transact((db) => recordResult(db, result(`p${n}`, n)));
  await store.transact(async (db) => {
    for (let n = 0; n < 600; n++) await recordResult(db, result(`p${n}`, n));
  });

  const source = await openToRead(where);
  const file = join(where.dataDir, "copy.db");
  const arrivals: Promise<void>[] = [];
  const progress = () => void arrivals.push(record(1000 + arrivals.length));
  const tallies = await backUp(source, file, { progress });
  await Promise.all([...arrivals, source.close()]);

  expect(arrivals.length).toBeGreaterThan(2);
  expect(tallies).toContainEqual({ table: "results", total: 600, copied: 600 });
  expect(tallies).toContainEqual({ table: "bests", total: 600, copied: 600 });
});

test("names that differed only by İ become one, and no score or account is lost", async () => {
  const where = await emptyPlace();
  const all = Object.entries(MIGRATIONS);
  const before = all.slice(
    0,
    all.findIndex(([name]) => name.endsWith("dotted-i")),
  );
  const old = await openStore(where, Object.fromEntries(before));
  const names = { a: "i\u0307pek", b: "ipek", c: "i\u0307lke" };
  const table = { scope: "s", game: "concentration", variant: "standard", at: 1, played_at: 1 };
  for (const [index, [player, key]] of Object.entries(names).entries()) {
    const score = { best: 5 + index, sort: 5 + index, latest: 9 + index, played: 1 + index };
    await old.db
      .insertInto("names")
      .values({ scope: "s", player, name: key, key, file_key: player })
      .execute();
    await old.db
      .insertInto("bests")
      .values({ ...table, ...score, player: `guest-${key}`, name: key })
      .execute();
  }
  await old.close();

  const { db } = await testStore(where);
  expect(
    await db.selectFrom("names").select(["player", "key"]).orderBy("player").execute(),
  ).toEqual([
    { player: "a", key: names.a },
    { player: "b", key: nameKey("İpek") },
    { player: "c", key: nameKey("İlke") },
  ]);
  expect(await db.selectFrom("bests").selectAll().orderBy("best").execute()).toMatchObject([
    { player: "guest-ipek", best: 5, sort: 5, latest: 10, played: 2 },
    { player: "guest-ilke", best: 7 },
  ]);
  expect(await db.selectFrom("score_counts").select("sort").orderBy("sort").execute()).toEqual([
    { sort: 5 },
    { sort: 7 },
  ]);
});
