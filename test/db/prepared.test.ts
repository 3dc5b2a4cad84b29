import { expect, test, vi } from "vitest";
import { writeMeta } from "../../src/db/meta.ts";
import { prepared } from "../../src/db/prepared.ts";
import type { Db } from "../../src/db/schema.ts";
import { testStore } from "../support/store.ts";

const find = (db: Db, { limit, ...row }: { key?: string; value: string; limit: number }) =>
  db
    .selectFrom("meta")
    .select("key")
    .where((it) => it.and(row))
    .orderBy("key")
    .limit(limit);

test("Kysely still lets a query be compiled once, and run with new values anywhere", async () => {
  const store = await testStore();
  for (const key of ["a", "b", "c"]) await writeMeta(store.db, key, key === "c" ? "y" : "x");
  const build = vi.fn(find);
  const query = prepared(build);
  const keys = async (db: Db, values: Parameters<typeof find>[1]) =>
    (await query(db, values)).rows.map(({ key }) => key);

  expect(await keys(store.db, { value: "x", limit: 1 })).toEqual(["a"]);
  expect(await keys(store.db, { value: "x", limit: 5 })).toEqual(["a", "b"]);
  await store.transact(async (db) => {
    await writeMeta(db, "d", "y");
    expect(await keys(db, { value: "y", limit: 5 })).toEqual(["c", "d"]);
  });
  expect(build).toHaveBeenCalledTimes(1);

  expect(await keys(store.db, { key: "b", value: "x", limit: 5 })).toEqual(["b"]);
  expect(build).toHaveBeenCalledTimes(2);
});
