import { expect, test } from "vitest";
import { bookRequest, claimTask, finishTask, scheduleTask } from "../../src/db/task-queue.ts";
import { allShards } from "../../src/lib/shards.ts";
import { testStore } from "../support/store.ts";

const NOW = 1_800_000_000_000;

test("bookings made at once, as by several processes, each get a turn of their own", async () => {
  const store = await testStore();
  const turns = await Promise.all(
    Array.from({ length: 20 }, () => store.write((db) => bookRequest(db, NOW, 40))),
  );
  expect(turns.sort()).toEqual(turns.map((_, index) => NOW + 40 * index));
  expect(await store.write((db) => bookRequest(db, NOW + 5000, 40))).toBe(NOW + 5000);
});

test("one process gets a task, and a request made during the work is not lost", async () => {
  const store = await testStore();
  const schedule = () => store.write((db) => scheduleTask(db, "1", "edit", NOW));
  const claim = () => store.write((db) => claimTask(db, allShards(1), NOW, NOW + 1000));
  await schedule();
  const [task, ...others] = (await Promise.all([claim(), claim(), claim()])).filter(Boolean);
  expect(others).toEqual([]);
  await schedule();
  expect(await claim()).toBeUndefined();
  await store.transact((db) => finishTask(db, task));
  const again = await claim();
  await store.transact((db) => finishTask(db, again));
  expect(await store.db.selectFrom("server_tasks").selectAll().execute()).toEqual([]);
});
