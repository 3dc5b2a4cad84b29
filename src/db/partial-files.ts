import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isAlive } from "../lib/processes.ts";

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
