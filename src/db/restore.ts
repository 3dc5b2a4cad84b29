import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../lib/clock.ts";
import { namesIn, SQLITE_SUFFIXES } from "./files.ts";
import { sqliteFile } from "./sqlite.ts";

const READY = /^tiletone\.restoring\.([\dT-]+)\.db$/;

/** Where a restore puts its copy, once that is whole and checked. */
export function restoringFile(dataDir: string, stamp: string): string {
  return join(dataDir, `tiletone.restoring.${stamp}.db`);
}

/**
 * Moves such a copy into the database's place, and returns where the database is kept, if there
 * was one. A start calls it too, so that a restore killed between two renames is finished. The
 * caller must have claimed the database.
 */
export function finishRestore(dataDir: string): string | undefined {
  const stamp = namesIn(dataDir)
    .map((name) => READY.exec(name)?.[1])
    .find(Boolean);
  if (!stamp) return undefined;
  const [live, kept] = [sqliteFile(dataDir), join(dataDir, `tiletone.replaced.${stamp}.db`)];
  // Renamed and never opened, so that even a damaged database is kept as it was.
  for (const suffix of SQLITE_SUFFIXES) {
    if (existsSync(live + suffix)) renameSync(live + suffix, kept + suffix);
  }
  renameSync(restoringFile(dataDir, stamp), live);
  return existsSync(kept) ? kept : undefined;
}

/** docs/privacy.md tells players this number. */
export const SAFETY_COPY_DAYS = 7;

const SAFETY_COPY = /^tiletone\.(?:before-[\w-]+|replaced)\.([\d-]+)T(\d\d)-(\d\d)[\d-]*\.db/;

/** Deletes the copies made before a migration or at a restore once they are old, since they hold deleted players. */
export function removeOldSafetyCopies(dataDir: string): void {
  for (const name of namesIn(dataDir)) {
    const [, day, hour, minute] = SAFETY_COPY.exec(name) ?? [];
    // The time in the name is the host's, so the host's clock judges its age.
    if (day && Date.now() - Date.parse(`${day}T${hour}:${minute}Z`) >= SAFETY_COPY_DAYS * DAY)
      rmSync(join(dataDir, name), { force: true });
  }
}
