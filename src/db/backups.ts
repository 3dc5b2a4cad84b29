import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OperatorError } from "../lib/operator-error.ts";
import { sizeText } from "../lib/units.ts";
import { sqliteSize } from "./activity.ts";
import { backUp } from "./copy.ts";
import { freeBytes, namesIn } from "./files.ts";
import { sqliteFile } from "./sqlite.ts";
import { openToRead } from "./store.ts";

/** docs/privacy.md tells players this number. */
export const NIGHTLY_KEPT = 7;

/** A backup leaves this much of the disk for the database to grow in. */
const FREE_FOR_GAMES = 100_000_000;

const NIGHTLY = /^tiletone\.nightly\.\d{4}-\d\d-\d\d\.db$/;

/** `night` is a date such as 2026-12-25. */
export function nightlyFile(folder: string, night: string): string {
  return join(folder, `tiletone.nightly.${night}.db`);
}

/** The oldest comes first. */
function nightlyFiles(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => NIGHTLY.test(name))
    .map((name) => join(folder, name));
}

/** Keeps the newest backups that the disk has room for, and always the last good one. It runs in the worker. */
export async function takeNightlyBackup(
  dataDir: string,
  folder: string,
  night: string,
): Promise<void> {
  const file = nightlyFile(folder, night);
  const earlier = nightlyFiles(folder).filter((other) => other !== file);
  const needed = sqliteSize(sqliteFile(dataDir)) + FREE_FOR_GAMES;
  while (freeBytes(folder) < needed && earlier.length > 1) rmSync(earlier.shift() as string);
  if (freeBytes(folder) < needed) {
    throw new OperatorError(
      `There is not enough space for ${file}: it needs ${sizeText(needed)}, with room for games to ` +
        `go on, and its disk has ${sizeText(freeBytes(folder))} free. Free some space, or set BACKUP_DIR.`,
    );
  }
  const source = await openToRead({ dataDir });
  await backUp(source, file).finally(() => source.close());
  for (const old of earlier.slice(0, 1 - NIGHTLY_KEPT)) rmSync(old);
}

const noteFile = (dataDir: string): string => join(dataDir, "last-backup.txt");

/** Remembers where a backup made by hand went, for `lastBackup`. */
export function noteBackup(dataDir: string, file: string): void {
  try {
    writeFileSync(noteFile(dataDir), file);
  } catch {
    // The backup is good without the note, and a user who may only read can still take one.
  }
}

/** The newest backup that is still where it was put, whether nightly or made by hand. */
export function lastBackup(
  dataDir: string,
  folder?: string,
): { file: string; at: number } | undefined {
  const note = noteFile(dataDir);
  return [
    ...(folder ? nightlyFiles(folder) : []),
    existsSync(note) ? readFileSync(note, "utf8") : "",
  ]
    .filter((file) => existsSync(file))
    .map((file) => ({ file, at: statSync(file).mtimeMs }))
    .sort((a, b) => b.at - a.at)[0];
}
