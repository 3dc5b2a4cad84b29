import { setTimeout as delay } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { importEntries } from "../../src/features/concentration/imports.ts";
import { recordDaily } from "../../src/features/daily/queries.ts";
import { FairQueue, QueueFull } from "../../src/lib/queue.ts";
import { result } from "../support/store.ts";
import { startWorld } from "./world.ts";

test("heavy tasks run one at a time, groups take turns, and a failure stops no other", async () => {
  const queue = new FairQueue();
  const order: string[] = [];
  const tasks = ["a1", "a2", "a3", "a4", "b1", "c1", "b2"].map((name) =>
    queue.run(name[0], name, async () => {
      order.push(name);
      await Promise.resolve();
      expect(order.at(-1)).toBe(name);
      if (name === "a2") throw new Error("On purpose");
    }),
  );
  const failed = (await Promise.allSettled(tasks)).map(({ status }) => status === "rejected");
  expect(order).toEqual(["a1", "a2", "b1", "c1", "a3", "b2", "a4"]);
  expect(failed).toEqual([false, true, false, false, false, false, false]);
});

test("one player cannot fill the queue, and a crowd finds its bound", async () => {
  const queue = new FairQueue();
  const refused = async (owners: string[]) =>
    (await Promise.allSettled(owners.map((owner) => queue.run("", owner, async () => {})))).filter(
      ({ reason }) => reason instanceof QueueFull,
    ).length;
  expect(await refused(["ann", "ann", "ann", "ann", "ben"])).toBe(1);
  expect(await refused(Array.from({ length: 210 }, (_, n) => `${n}`))).toBe(10);
});

test("a player whose export finds the queue full is told so", async () => {
  const { services, ann } = await startWorld();
  vi.spyOn(services.heavyWork, "run").mockRejectedValue(new QueueFull());
  const { message } = await ann.click((await ann.command("privacy")).message, "Export my data");
  expect(message.text).toContain("too busy");
});

test("on a slow uplink, a file is made only once the one before it has been sent", async () => {
  const world = await startWorld();
  const { services, discord, guild, ann, ben } = world;
  const entry = { name: "Gus", best: 7, latest: 7, played: 1 };
  await services.store.transact((db) => importEntries(db, guild.id, [entry], 0));
  const menus = [];
  for (const player of [ann, ben]) menus.push((await player.command("concentration")).message);
  const made = vi.spyOn(services.worker, "run");
  let madeMeanwhile = 0;
  const until = vi
    .waitFor(() => expect(made).toHaveBeenCalled())
    .then(() => delay(300))
    .then(() => {
      madeMeanwhile = made.mock.calls.length;
    });
  discord.faults.once({ kind: "hold", until }, ({ method }) => method === "PATCH");
  const saves = await Promise.all(
    [ann, ben].map((player, index) => player.click(menus[index], "Save scores")),
  );
  await until;
  await world.settle();
  expect(madeMeanwhile).toBe(1);
  expect(saves.map(({ message }) => message.files.length)).toEqual([1, 1]);
});

test("100 Shares at once all get their picture", async () => {
  const world = await startWorld();
  world.thinkMs = 0;
  const draw = world.services.worker.run.bind(world.services.worker);
  let picture: Promise<unknown>;
  // The hundred cards are alike, so one drawing serves them all.
  world.services.worker.run = (...args) => {
    picture ??= draw(...args);
    return picture;
  };
  const sharers = [];
  for (let index = 0; index < 100; index++) {
    const player = world.addPlayer(`Player ${index}`);
    const daily = { scope: world.guild.id, slot: "daily", day: "2027-03-03", stars: 1 } as const;
    await world.services.store.transact((db) => recordDaily(db, result(player.id, 5, daily)));
    sharers.push({ player, today: (await player.command("daily")).message });
  }
  const shares = await Promise.all(
    sharers.map(({ player, today }) => player.click(today, "Share")),
  );
  expect(shares.filter(({ message }) => message.files.length === 1)).toHaveLength(100);
});
