import { existsSync, readdirSync, rmSync, statfsSync } from "node:fs";
import { dirname, join } from "node:path";
import { OperatorError } from "../lib/operator-error.ts";
import { isAlive } from "../lib/processes.ts";
import { sizeText } from "../lib/units.ts";

const FULL_CODES = ["SQLITE_FULL", "ENOSPC", "EDQUOT"];
/** SQLite gives these for a full disk and for much else, so the disk has to be asked. */
const VAGUE_CODES = /^SQLITE_(IOERR|CANTOPEN|READONLY)/;
const NEXT_TO_NOTHING = 1_000_000;

/** For a path not yet made, the nearest folder above it. */
export function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

export function freeBytes(path: string): number {
  const { bavail, bsize } = statfsSync(nearestExisting(path));
  return bavail * bsize;
}

/** Throws if it was for lack of space that the work on this file failed. */
export function refuseIfFull(error: unknown, file: string): void {
  const { code = "" } = error as NodeJS.ErrnoException;
  const isFull =
    FULL_CODES.includes(code) || (VAGUE_CODES.test(code) && freeBytes(file) < NEXT_TO_NOTHING);
  if (!isFull) return;
  throw new OperatorError(
    `There is not enough space for ${file}: its disk has ${sizeText(freeBytes(file))} free. ` +
      "Free some space there, or raise this user's quota.",
  );
}

/** The number is the id of the process that wrote it. */
const PARTIAL = /\.tiletone-(\d+)\.partial(?:-journal|-wal|-shm)?$/;

export const SQLITE_SUFFIXES = ["", "-wal", "-shm", "-journal"];

/** Lends `work` a temporary name beside the file. Only a kill can leave anything under that name. */
export async function withPartial<T>(
  file: string,
  work: (partial: string) => Promise<T>,
): Promise<T> {
  const partial = `${file}.tiletone-${process.pid}.partial`;
  const remove = (): void => {
    for (const suffix of SQLITE_SUFFIXES) tryToRemove(partial + suffix);
  };
  process.once("exit", remove);
  try {
    return await work(partial);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

/** Deletes what killed processes left in a folder. Call it before `withPartial`, not during it. */
export function removeAbandoned(folder: string): void {
  for (const name of namesIn(folder)) {
    const pid = Number(PARTIAL.exec(name)?.[1]);
    // In a container, every run has the same id.
    if (pid && (pid === process.pid || !isAlive(pid))) tryToRemove(join(folder, name));
  }
}

/** A folder that is missing, or closed to this user, has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function tryToRemove(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // It is another user's, or Windows holds it open. A later run tries again.
  }
}
