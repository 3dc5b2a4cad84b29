import fs from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { winMemory } from "../games/pairs/sitting.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";
import { startWorld, type World } from "./world.ts";

/** A disk that keeps only what was there when the last finished sync began. */
function watchDisk(world: World, duringSync = () => delay(1)) {
  const files = ["", "-wal"].map((suffix) => sqliteFile(world.dataDir) + suffix);
  const read = () => files.map((file) => fs.readFileSync(file));
  let synced = read();
  const sync = vi.spyOn(fs, "fdatasync").mockImplementation((_, done) => {
    const written = read();
    void duringSync().then(() => {
      synced = written;
      done(null);
    });
  });
  sync.mockClear();
  async function cutPower() {
    const kept = synced;
    await world.stop();
    for (const [index, file] of files.entries()) fs.writeFileSync(file, kept[index]);
    await world.start();
  }
  return { sync, cutPower };
}

test("a power cut undoes no answered move, score or deletion", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const { cutPower } = watchDisk(world);
  await winMemory(world, ben);
  await cutPower();
  expect(await world.results()).toHaveLength(1);

  const board = (await ann.command("memory")).message;
  await ann.click(board, "1");
  const state = await world.stateOf(board);
  await cutPower();
  expect(await world.stateOf(board)).toEqual(state);

  await deleteData(ben);
  await cutPower();
  expect(await tablesHolding(world, ben.id)).toEqual([]);
});

test("a write that no answer has waited for is what this disk loses", async () => {
  const world = await startWorld();
  const { cutPower } = watchDisk(world);
  await world.db.insertInto("meta").values({ key: "unsynced", value: "marker" }).execute();
  await cutPower();
  expect(await tablesHolding(world, "unsynced")).toEqual([]);
});

test("100 moves at once wait for the disk, and share two syncs at most", async () => {
  const world = await startWorld();
  world.thinkMs = 0;
  const games = [];
  for (let index = 0; index < 100; index++) {
    const player = world.addPlayer(`Player ${index}`);
    games.push({ player, board: (await player.command("memory")).message });
  }
  let finishSync: () => void;
  const slowDisk = new Promise<void>((resolve) => {
    finishSync = resolve;
  });
  const { sync } = watchDisk(world, () => slowDisk);
  let answered = 0;
  const clicks = games.map(({ player, board }) =>
    player.forceClick(board, board.button("1").customId).then(() => answered++),
  );
  const moved = async () => (await world.sessions()).filter(({ version }) => version > 0).length;
  await expect.poll(moved, { timeout: 30_000 }).toBe(100);
  expect(answered).toBe(0);
  finishSync();
  await Promise.all(clicks);
  expect(sync.mock.calls.length).toBeLessThanOrEqual(2);
});
