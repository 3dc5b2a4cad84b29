import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { winMemory } from "../games/pairs/sitting.ts";
import { backUpWorld, restoreWorld } from "../support/restore.ts";
import { deleteData } from "../support/traces.ts";
import { postsIn, startServer } from "./servers/server.ts";
import { startWorld } from "./world.ts";

test("a restore deletes again those who left after the backup, and not those who came back before it", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await winMemory(world, ann);
  await deleteData(ann);
  for (const player of [ann, ben]) await winMemory(world, player);
  const file = join(world.dataDir, "backup.db");
  await backUpWorld(world, file);
  await deleteData(ben);
  expect(await restoreWorld(world, file)).toContain("applied when the bot starts");
  expect((await world.results()).map(({ player }) => player)).toEqual([ann.id]);
});

test("a restore over a damaged database says what it cannot carry over, and repeats no post", async () => {
  const { world, set, news, passTo } = await startServer("2027-03-03T08:58Z");
  await set(["#news"]);
  const [file, before] = [join(world.dataDir, "backup.db"), postsIn(news).length];
  await backUpWorld(world, file);
  await world.restart(DAY);
  await passTo("2027-03-04T09:10Z");
  expect(postsIn(news)).toHaveLength(before + 1);

  const damage = () => writeFileSync(sqliteFile(world.dataDir), "not a database");
  expect(await restoreWorld(world, file, damage)).toContain("any deletion or block since");
  await world.pass(5 * MINUTE);
  expect(postsIn(news)).toHaveLength(before + 1);
  await world.restart(DAY);
  await world.pass(MINUTE);
  expect(postsIn(news)).toHaveLength(before + 2);
});

test("the copies made before a migration and at a restore go after a week, and no other file does", async () => {
  const world = await startWorld();
  const stamp = (days: number) =>
    new Date(Date.now() - days * DAY).toISOString().slice(0, 23).replace(/[:.]/g, "-");
  const old = [
    `tiletone.before-002-session-modes.${stamp(7.1)}.db`,
    `tiletone.replaced.${stamp(7.1)}.db`,
    `tiletone.replaced.${stamp(7.1)}.db-wal`,
  ];
  const kept = [`tiletone.replaced.${stamp(6.9)}.db`, `mine.${stamp(30)}.db`];
  for (const name of [...old, ...kept]) writeFileSync(join(world.dataDir, name), "");
  await world.pass(MINUTE);
  expect([...old, ...kept].filter((name) => existsSync(join(world.dataDir, name)))).toEqual(kept);
});
