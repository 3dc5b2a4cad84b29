import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseSettings } from "../../src/app/settings.ts";
import { checkDatabase } from "../../src/cli/checks.ts";
import { sqliteSize } from "../../src/db/activity.ts";
import { nightlyFile, takeNightlyBackup } from "../../src/db/backups.ts";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { openStore } from "../../src/db/store.ts";
import { tempFolder } from "../support/folder.ts";

// Only root can make a small disk to fill, so these tests give the errors that one gives.
function leaveFree(bytes: number) {
  const statfs = vi.spyOn(fs, "statfsSync").mockReturnValue({ bavail: bytes, bsize: 1 });
  syncBuiltinESMExports();
  onTestFinished(() => {
    statfs.mockRestore();
    syncBuiltinESMExports();
  });
  return statfs;
}

async function startFailingWith(code: string) {
  const dataDir = tempFolder();
  await (await openStore({ dataDir })).close();
  const pragma = vi.spyOn(Database.prototype, "pragma").mockImplementation(() => {
    throw new Database.SqliteError("disk I/O error", code);
  });
  onTestFinished(() => pragma.mockRestore());
  return openStore({ dataDir });
}

test.each(["SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "SQLITE_CANTOPEN"])(
  "a start that gets %s on a full disk names the space",
  async (code) => {
    leaveFree(4096);
    await expect(startFailingWith(code)).rejects.toThrow(
      /^There is not enough space for .*tiletone\.db: its disk has 4\.1 kB free\./,
    );
  },
);

test("with room on the disk, the space is not blamed", async () => {
  leaveFree(1e9);
  await expect(startFailingWith("SQLITE_CANTOPEN")).rejects.toThrow("Check its permissions");
});

test("the doctor warns before the disk is full", async () => {
  const DATA_DIR = tempFolder();
  await (await openStore({ dataDir: DATA_DIR })).close();
  leaveFree(20e6);
  expect(await checkDatabase(parseSettings({ DATA_DIR }))).toEqual({
    warnings: [expect.stringContaining("has 20 MB free")],
  });
});

test.each([
  { room: 9, left: ["02", "03", "04", "05"] },
  { room: 3, left: ["03", "04", "05"] },
  { room: 1, left: ["04"] },
])(
  "a disk with room for $room backups keeps the newest, and is never filled",
  async ({ room, left }) => {
    const [dataDir, folder] = [tempFolder(), tempFolder()];
    await (await openStore({ dataDir })).close();
    const night = (day: string) => `2027-03-${day}`;
    for (const day of ["02", "03", "04"]) fs.writeFileSync(nightlyFile(folder, night(day)), "");
    const size = sqliteSize(sqliteFile(dataDir));
    const free = () => 100e6 + (room - fs.readdirSync(folder).length) * size;
    leaveFree(0).mockImplementation(() => ({ bavail: free(), bsize: 1 }));
    const backup = takeNightlyBackup(dataDir, folder, night("05"));
    await (room === 1 ? expect(backup).rejects.toThrow("not enough space") : backup);
    expect(fs.readdirSync(folder)).toEqual(left.map((day) => `tiletone.nightly.${night(day)}.db`));
  },
);
