import Database from "better-sqlite3";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { freePort } from "../support/port.ts";
import { MEMORY, PLAYS } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

/** Returns the function that clears the fault. */
function lock(world: World) {
  const other = new Database(sqliteFile(world.dataDir));
  onTestFinished(() => void other.close());
  other.exec("begin immediate");
  return async () => void other.exec("rollback");
}

/** SQLite's own limit on the file's size gives the same error as a full disk. */
async function fillDisk(world: World) {
  const run = (statement: string) => sql.raw(statement).execute(world.db);
  await run("create table ballast (bytes blob)");
  await run(
    "create trigger fill before update on sessions begin insert into ballast values (zeroblob(99999)); end",
  );
  await run("pragma max_page_count = 1");
  return async () => void (await run("pragma max_page_count = 1000000"));
}

describe.each(PLAYS)("$game", (play) => {
  test.each([
    ["locked", lock, "SQLITE_BUSY"],
    ["full", fillDisk, "SQLITE_FULL"],
  ])(
    "with the database %s a move is not saved, and play goes on afterwards",
    async (_, fault, code) => {
      const world = await startWorld();
      const board = await play.begin(world, world.ann);
      const [name, before, frame] = [
        await play.move(world, board),
        await world.sessions(),
        board.frame,
      ];
      const clear = await fault(world);

      const { message } = await world.ann.click(board, name);
      expect([message.private, message.text]).toEqual([true, expect.stringContaining("not saved")]);
      expect(world.takeErrors()).toEqual([expect.stringContaining(code)]);
      await world.pass(30_000);
      expect([await world.sessions(), board.frame]).toEqual([before, frame]);

      await clear();
      expect((await world.ann.click(board, name)).kind).toBe("updated");
      expect(await world.sessions()).toMatchObject([{ version: before[0].version + 1 }]);
      expect(await world.results()).toEqual([]);
    },
  );
});

test("while one player waits for a lock, others are answered, and a short lock goes unnoticed", async () => {
  const world = await startWorld();
  const [mine, theirs] = [
    await MEMORY.begin(world, world.ann),
    await MEMORY.begin(world, world.ben),
  ];
  const clear = lock(world);
  const waiting = world.ann.forceClick(mine, "1");
  const first = await Promise.race([waiting, world.ben.forceClick(theirs, "Type position")]);
  expect(first.kind).toBe("modal");
  await clear();
  expect((await waiting).answered).toBe(true);
  world.takeErrors();
});

test("/healthz fails while the database takes no write", async () => {
  const port = await freePort();
  const world = await startWorld({ env: { METRICS_PORT: String(port) } });
  const clear = lock(world);
  const sick = await fetch(`http://127.0.0.1:${port}/healthz`);
  expect([sick.status, await sick.json()]).toEqual([503, { gateway: "up", database: "down" }]);
  await clear();
  expect((await fetch(`http://127.0.0.1:${port}/healthz`)).status).toBe(200);
});
