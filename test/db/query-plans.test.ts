// Every test that plays through a `World` has its bot's queries checked. This tests the check.
import { sql } from "kysely";
import { expect, inject, test } from "vitest";
import type { Db } from "../../src/db/schema.ts";
import { unwatched, watchQueries } from "../support/query-plans.ts";
import { testStore } from "../support/store.ts";

const results = (db: Db) => db.selectFrom("results").selectAll();

async function findFaults(work: (db: Db) => Promise<unknown>) {
  const store = await testStore();
  const faults = watchQueries(store.db);
  await store.transact(work);
  return faults();
}

test("a query that no index serves is reported, with its text", async () => {
  expect(await findFaults((db) => results(db).where("name", "=", "Ann").execute())).toEqual([
    expect.stringMatching(/scan.* results, in: select \* from "results" where "name"/i),
  ]);
  const deletion = (db: Db) => db.deleteFrom("saves").where("at", "<", 5).execute();
  expect(await findFaults(deletion)).toHaveLength(1);
});

test("SQLite's plan also gives away a query that sorts a whole server", async () => {
  const best = (db: Db) =>
    results(db).where("scope", "=", "1").orderBy("score").limit(10).execute();
  expect(await findFaults(best)).toHaveLength(inject("postgres") ? 0 : 1);
});

test("a query that cannot be explained is reported, and so are those after it", async () => {
  const faults = await findFaults(async (db) => {
    await sql`create table passing (id integer)`.execute(db);
    await sql`select id from passing`.execute(db);
    await sql`drop table passing`.execute(db);
    await results(db).where("name", "=", "Ann").execute();
  });
  expect(faults).toEqual([
    expect.stringMatching(/^No plan .*, in: select id from passing/),
    expect.stringMatching(/scan.* results/i),
  ]);
});

test("a player's rows, a batch, a small table and a test's own query pass", async () => {
  const faults = await findFaults(async (db) => {
    await results(db).where("player", "=", "1").execute();
    await results(db).where("scope", "=", "1").limit(100).execute();
    await db.selectFrom("meta").selectAll().execute();
    await results(unwatched(db)).execute();
  });
  expect(faults).toEqual([]);
});
