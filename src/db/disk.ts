import { existsSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import { OperatorError } from "../lib/operator-error.ts";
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
