import { expect, test } from "vitest";
import { readInBatches } from "../../../src/db/batches.ts";
import type { ResultRow } from "../../../src/db/schema.ts";
import { resultsAfter } from "../../../src/features/privacy/player-data.ts";
import { result, testStore } from "../../support/store.ts";

test("a player's results are each read once, however many share a time", async () => {
  const { db } = await testStore();
  const results = Array.from({ length: 300 }, (_, score) =>
    result("ann", score, { game: score % 3 ? "simon" : "memory", at: score % 2 }),
  );
  await db
    .insertInto("results")
    .values([...results, result("ben", 1)])
    .execute();
  const batches = await readInBatches<ResultRow>((last) => resultsAfter(db, "ann", last));
  const ids = batches.flatMap((batch) => JSON.parse(batch).map(({ id }) => id));
  expect(batches).toHaveLength(3);
  expect(ids.sort()).toEqual(results.map(({ id }) => id).sort());
});
