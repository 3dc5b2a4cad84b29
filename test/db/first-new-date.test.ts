import { expect, test } from "vitest";
import { ensureSecret } from "../../src/db/meta.ts";
import { ensureFirstNewDate } from "../../src/features/daily/first-new-date.ts";
import { testStore } from "../support/store.ts";

test.each([
  ["2027-03-03T09:59:59Z", "2027-03-04"],
  ["2027-03-03T10:00:00Z", "2027-03-05"],
])("an upgrade at %s changes the dailies from %s, for good", async (at, date) => {
  const { db } = await testStore();
  await ensureSecret(db);
  expect(await ensureFirstNewDate(db, Date.parse(at))).toBe(date);
  expect(await ensureFirstNewDate(db, Date.parse("2028-01-01"))).toBe(date);
});

test("a new database has the new dailies from the start, and after a restart", async () => {
  const { db } = await testStore();
  await ensureFirstNewDate(db, Date.parse("2027-03-03"));
  await ensureSecret(db);
  expect(await ensureFirstNewDate(db, Date.parse("2027-03-03"))).toBe("1970-01-01");
});
