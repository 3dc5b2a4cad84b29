import { existsSync } from "node:fs";
import { chown, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { TABLES } from "../app/features.ts";
import { POSTGRES_URL, type Settings } from "../app/settings.ts";
import { noteBackup } from "../db/backups.ts";
import { type Connection, explain } from "../db/connection.ts";
import { backUp, copyDatabase, fileStamp, type TableCount } from "../db/copy.ts";
import { readFormat } from "../db/format.ts";
import { finishRestore, restoringFile, SAFETY_COPY_DAYS } from "../db/restore.ts";
import type { Db } from "../db/schema.ts";
import { claimSqlite, readSqlite, sqliteFile } from "../db/sqlite.ts";
import { connectPostgres, openToRead } from "../db/store.ts";
import { readCarriedRows, storeCarriedRows } from "../features/privacy/restore.ts";
import { sum } from "../lib/collections.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { countText } from "../lib/units.ts";
import { exitOnSignal } from "./exit.ts";
import { requireBotFolder } from "./folder.ts";

const ROWS_A_PROGRESS_LINE = 50_000;

export async function backup(settings: Settings, file: string): Promise<void> {
  const { DATA_DIR, DATABASE_URL } = settings;
  if (/[/\\]$/.test(file)) throw new OperatorError(`${file} is a folder. Name a file in it.`);
  requireBotFolder(settings);
  exitOnSignal();
  const source = await openToRead({ dataDir: DATA_DIR, databaseUrl: DATABASE_URL });
  const tallies = await closing(source, backUp(source, resolve(file), { progress }));
  noteBackup(DATA_DIR, resolve(file));
  console.log(`Backed up ${rowsIn(tallies)} of ${source.name} to ${resolve(file)}.`);
}

export async function restore(settings: Settings, file: string): Promise<void> {
  const { DATA_DIR, DATABASE_URL } = settings;
  if (DATABASE_URL) {
    throw new OperatorError(
      "DATABASE_URL is set, and restore replaces only a SQLite database. " +
        "Restore with it unset, then run tiletone copy into an empty database.",
    );
  }
  if (!existsSync(file)) throw new OperatorError(`There is no file at ${resolve(file)}.`);
  // An empty folder is allowed here, because a move to a new machine begins with a restore.
  exitOnSignal();
  const live = sqliteFile(DATA_DIR);
  const release = claimSqlite(live, "Stop it, then restore.");
  try {
    finishRestore(DATA_DIR);
    const incoming = restoringFile(DATA_DIR, fileStamp());
    const source = readSqlite(resolve(file), "Nothing was restored. Try another backup.");
    let isCarried = false;
    const amend = async (copy: Db): Promise<void> => {
      const carried = await readLaterRows(live, copy);
      await storeCarriedRows(copy, carried);
      isCarried = carried !== undefined;
    };
    const tallies = await closing(source, backUp(source, incoming, { progress, amend }));
    const kept = finishRestore(DATA_DIR);
    if (process.getuid?.() === 0) {
      // The bot's own user could not open what root has made.
      const { uid, gid } = await stat(DATA_DIR);
      for (const made of [live, `${live}.lock`].filter(existsSync)) await chown(made, uid, gid);
    }
    console.log(`Restored ${rowsIn(tallies)} to ${live}.`);
    if (kept) console.log(`What it replaced is kept for ${SAFETY_COPY_DAYS} days as ${kept}.`);
    console.log(
      isCarried
        ? "Deletions, blocks, posts and roles since the backup are applied when the bot starts."
        : "No later database of this bot could be read, so any deletion or block since the backup is undone.",
    );
  } finally {
    release();
  }
}

/** A restore is often made because the database is damaged, so a failure to read it stops nothing. */
async function readLaterRows(live: string, backup: Db): ReturnType<typeof readCarriedRows> {
  try {
    const replaced = readSqlite(live, "", true);
    return await closing(
      replaced,
      readFormat(replaced).then(() => readCarriedRows(replaced.db, backup, TABLES)),
    );
  } catch {
    return undefined;
  }
}

export async function copy(settings: Settings, url: string): Promise<void> {
  const { DATA_DIR } = settings;
  const address = POSTGRES_URL.safeParse(url);
  if (!address.success) throw new OperatorError(`--to ${address.error.issues[0]?.message}`);
  requireBotFolder(settings);
  const source = await openToRead({ dataDir: DATA_DIR });
  const release = claimSqlite(
    source.name,
    "Stop it first, or its next moves would be left behind.",
  );
  try {
    const target = await connectPostgres(address.data, "the address after --to");
    const tallies = await closing(target, copyDatabase(source, target, { progress })).catch(
      (error) => explain(error, target.name),
    );
    for (const { table, total, copied } of tallies) {
      console.log(
        `${table}: ${rowCount(total)} in SQLite, ${copied.toLocaleString("en")} in PostgreSQL`,
      );
    }
    console.log("The counts match. Set DATABASE_URL to the address after --to, and start the bot.");
  } finally {
    await source.close();
    release();
  }
}

function closing<T>(connection: Connection, work: Promise<T>): Promise<T> {
  return work.finally(() => connection.close());
}

function progress({ table, copied, total }: TableCount): void {
  if (copied % ROWS_A_PROGRESS_LINE !== 0 && copied !== total) return;
  console.error(`Copying ${table}: ${copied.toLocaleString("en")} of ${rowCount(total)}`);
}

function rowsIn(tallies: TableCount[]): string {
  return rowCount(sum(tallies.map(({ copied }) => copied)));
}

const rowCount = (rows: number): string => countText(rows, "row");
