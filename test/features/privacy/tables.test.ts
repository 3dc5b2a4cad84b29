import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TABLES } from "../../../src/app/features.ts";
import { listTables } from "../../../src/db/format.ts";
import { DERIVED_TABLES } from "../../../src/db/migrations.ts";
import { exportFile } from "../../../src/features/privacy/export.ts";
import { startWorld } from "../../e2e/world.ts";
import { result, testStore } from "../../support/store.ts";

test("every table in the database is declared by one feature", async () => {
  const { db } = await testStore();
  expect(TABLES.map(({ name }) => name).sort()).toEqual((await listTables(db)).sort());
});

test("the privacy policy lists every table", () => {
  const policy = readFileSync("docs/privacy.md", "utf8");
  const missing = TABLES.map(({ name }) => name).filter((name) => !policy.includes(`\`${name}\``));
  expect(missing, "add each to the list in docs/privacy.md").toEqual([]);
});

test("a table with a column for a player or a server declares what a deletion does to it", async () => {
  const { db } = await testStore();
  const stored = await db.introspection.getTables();
  // Triggers empty the derived tables when their sources are deleted.
  for (const { name, player, server } of TABLES.filter((it) => !DERIVED_TABLES.includes(it.name))) {
    const columns = stored.find((it) => it.name === name).columns.map((it) => it.name);
    if (columns.includes("player")) expect(player?.column, name).toBe("player");
    if (columns.includes("scope")) expect(server?.column, name).toBe("scope");
  }
});

test("an export holds each of a player's results once, however many share a time", async () => {
  const { db, services } = await startWorld();
  const results = Array.from({ length: 300 }, (_, score) =>
    result("ann", score, { game: score % 3 ? "simon" : "memory", at: score % 2 }),
  );
  await db
    .insertInto("results")
    .values([...results, result("ben", 1)])
    .execute();
  const file = await exportFile(services.languages.of("en"), services, "ann");
  const scores = JSON.parse(file.data.toString()).results.map(({ score }) => score);
  expect(scores.sort((a, b) => a - b)).toEqual(results.map(({ score }) => score));
});
