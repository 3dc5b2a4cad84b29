import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../lib/clock.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { type Connection, explain, NoAnswer } from "./connection.ts";
import { backUp, fileStamp } from "./copy.ts";
import { removeAbandoned } from "./files.ts";
import { type Migrations, migrate, readFormat } from "./format.ts";
import { finishRestore, removeOldSafetyCopies, SAFETY_COPY_DAYS } from "./restore.ts";
import type { Db } from "./schema.ts";
import { claimSqlite, openSqlite, readSqlite, rollBackJournal, sqliteFile } from "./sqlite.ts";

// Short enough to leave time for an answer within Discord's 3 s.
const LOCK_PATIENCE_MS = 750;
const LOCK_RETRY_MS = 25;

/** A start must not take longer as the data grows. The doctor and each backup check a file of any size. */
const MAX_CHECKED_AT_START = 16 * 1024 * 1024;

const RESTORE = "It is untouched. Put a backup in its place with `tiletone restore FILE`.";

/** A write failed, and nothing of it was kept. One that is in doubt throws `NoAnswer` instead. */
export class NotSaved extends Error {}

export interface Store
  extends Pick<
    Connection,
    "name" | "exclusively" | "scrubLog" | "sync" | "vacuum" | "peers" | "close"
  > {
  /** For reads. Never use it inside `write` or `transact`: SQLite has one connection. */
  db: Db;
  /** Runs one statement. Throws `NotSaved`. */
  write<T>(statement: (db: Db) => Promise<T>): Promise<T>;
  /** Deletes the old copies that were made before a migration or at a restore. */
  removeOldCopies(): void;
  /** A long job awaits this before each of its batches, so that clicks are answered meanwhile. */
  betweenBatches(signal?: AbortSignal): Promise<void>;
  /** Runs several statements, all or none. `work` may run more than once. Throws `NotSaved`. */
  transact<T>(work: (db: Db) => Promise<T>): Promise<T>;
}

export interface Where {
  dataDir: string;
  /** PostgreSQL's address. Without one, the store is a SQLite file in `dataDir`. */
  databaseUrl?: string;
}

/** Opens the bot's database and brings it up to date, with a backup first. */
export async function openStore(
  where: Where,
  migrations?: Migrations,
  report: Report = () => {},
): Promise<Store> {
  const connection = await openToWrite(where, migrations);
  try {
    await connection.checkWritable();
    await connection.exclusively(async () => {
      const { applied, pending } = await readFormat(connection, migrations);
      if (pending.length === 0) return;
      const backup = join(where.dataDir, `tiletone.before-${pending[0]}.${fileStamp()}.db`);
      // A new database has nothing to back up, and nothing to wait for.
      if (applied.length === 0) return migrate(connection, migrations);
      const running = (await connection.peers?.listClaimedShards()) ?? [];
      if (running.length > 0) {
        throw new OperatorError(
          `${connection.name} needs an upgrade, and an earlier release is still running on it. ` +
            `Stop every Tiletone process that serves these shards, then start this one: ${running.join(", ")}.`,
        );
      }
      report(
        `Upgrading the database. A backup goes to ${backup} first, and is kept for ${SAFETY_COPY_DAYS} days.`,
      );
      const progress = atIntervals(report);
      await backUp(connection, backup, {
        migrations,
        progress: ({ table, copied, total }) =>
          progress(`Backing up ${table}: ${copied} of ${total} rows.`),
      });
      await migrate(connection, migrations, undefined, (name, step) =>
        progress(`Applying ${name}: step ${step}.`),
      );
      report("The database is upgraded.");
    });
  } catch (error) {
    await connection.close();
    explain(error, connection.name);
  }
  // No click is waiting yet. If the disk is too full for this, the bot must still start.
  await connection
    .vacuum(Number.POSITIVE_INFINITY)
    .catch((error) => report(`Deleted data was not cleared from the file (${error.message}).`));
  const { db, name, exclusively, scrubLog, sync, vacuum, peers, close } = connection;
  return {
    db,
    name,
    exclusively,
    scrubLog,
    sync,
    vacuum,
    removeOldCopies: () => removeOldSafetyCopies(where.dataDir),
    async betweenBatches(signal) {
      await connection.betweenBatches();
      signal?.throwIfAborted();
    },
    peers,
    close,
    write: (statement) => retryWhileLocked(connection, () => statement(db)),
    transact: (work) => retryWhileLocked(connection, () => db.transaction().execute(work)),
  };
}

type Report = (line: string) => void;

/** Passes on one line a second at most. */
function atIntervals(report: Report): Report {
  let reportedAt = Number.NEGATIVE_INFINITY;
  return (line) => {
    if (performance.now() - reportedAt < SECOND) return;
    reportedAt = performance.now();
    report(line);
  };
}

/** Opens the bot's database for a look, whether the bot runs or not. */
export async function openToRead(
  { dataDir, databaseUrl }: Where,
  { skipCheck = false } = {},
): Promise<Connection> {
  if (databaseUrl) return connectPostgres(databaseUrl);
  const file = sqliteFile(dataDir);
  if (!existsSync(file)) throw new OperatorError(noDatabaseAt(file));
  return readSqlite(file, RESTORE, skipCheck);
}

export function noDatabaseAt(file: string): string {
  return `There is no database at ${file}. Check DATA_DIR, and that this is the bot's folder.`;
}

/** The driver is loaded only for those who use it. */
export async function connectPostgres(url: string, setting?: string): Promise<Connection> {
  const { openPostgres } = await import("./postgres.ts");
  return openPostgres(url, setting);
}

async function openToWrite(where: Where, migrations?: Migrations): Promise<Connection> {
  if (where.databaseUrl) return connectPostgres(where.databaseUrl);
  const file = sqliteFile(where.dataDir);
  const release = claimSqlite(file, "Stop it first, or give this one another DATA_DIR.");
  try {
    removeAbandoned(where.dataDir);
    finishRestore(where.dataDir);
    // Merely opening it to write would change a file that must be left as it is.
    if (existsSync(file)) {
      rollBackJournal(file);
      const reader = readSqlite(file, RESTORE, statSync(file).size > MAX_CHECKED_AT_START);
      await readFormat(reader, migrations).finally(() => reader.close());
    }
    const connection = openSqlite(file);
    return { ...connection, close: () => connection.close().finally(release) };
  } catch (error) {
    release();
    return explain(error, file);
  }
}

/** Waits for a lock here, on a timer, where it holds up no one else. */
async function retryWhileLocked<T>(connection: Connection, attempt: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + LOCK_PATIENCE_MS;
  for (;;) {
    try {
      const result = await attempt();
      connection.noteWrite();
      return result;
    } catch (cause) {
      if (cause instanceof NoAnswer) throw cause;
      if (!connection.isLocked(cause) || performance.now() > giveUpAt) {
        throw new NotSaved("The database did not take a write", { cause });
      }
      await delay(LOCK_RETRY_MS);
    }
  }
}
