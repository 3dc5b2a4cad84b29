import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type Database from "better-sqlite3";
import { Kysely, SqliteAdapter, SqliteDialect, sql } from "kysely";
import { LRUCache } from "lru-cache";
import { OperatorError } from "../lib/operator-error.ts";
import { BATCH_ROWS, type Connection, type Row } from "./connection.ts";
import { nearestExisting, refuseIfFull } from "./files.ts";
import { NEEDS_VACUUM, readMeta, writeMeta } from "./meta.ts";
import type { Tables } from "./schema.ts";
import { openDatabase } from "./sqlite-driver.ts";
import { Checkpoints, LogSync } from "./write-ahead-log.ts";

const MAX_CACHED_STATEMENTS = 500;
const WRITES_BETWEEN_LOG_CHECKS = 20;
const READER_PATIENCE_MS = 5000;

export function sqliteFile(dataDir: string): string {
  return join(dataDir, "tiletone.db");
}

/** Opens a file for writing, and makes it if need be. */
export function openSqlite(file: string): Connection {
  // With no timeout, because SQLite's own wait for a lock would freeze every player.
  const database = openDatabase(file, { timeout: 0 });
  try {
    database.pragma("journal_mode = WAL");
    // FULL would make every commit block on the disk. `LogSync` does the same job in the background.
    database.pragma("synchronous = NORMAL");
    // A deleted player must not stay readable in the file's free pages.
    database.pragma("secure_delete = ON");
  } catch (error) {
    database.close();
    throw error;
  }
  return connectionOver(database, file);
}

/** Undoes a write that a kill cut short. Only a connection that may write can, and it needs a claim. */
export function rollBackJournal(file: string): void {
  if (!existsSync(`${file}-journal`)) return;
  const database = openDatabase(file, { timeout: 0 });
  try {
    database.pragma("schema_version");
  } finally {
    database.close();
  }
}

/** Opens a file without ever changing it, once a check of every page has shown it to be sound. */
export function readSqlite(file: string, cure: string, skipCheck = false): Connection {
  let database: Database.Database | undefined;
  try {
    database = openDatabase(file, { readonly: true, timeout: READER_PATIENCE_MS });
    const verdict = skipCheck ? "ok" : String(database.pragma("quick_check(1)", { simple: true }));
    if (verdict !== "ok") throw new Error(verdict.split("\n").at(-1));
    return connectionOver(database, file);
  } catch (error) {
    database?.close();
    if (error instanceof OperatorError) throw error;
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (code === "SQLITE_READONLY_ROLLBACK") {
      throw new OperatorError(`${file} was cut off in mid-write. Start the bot, which mends it.`);
    }
    refuseIfFull(error, file);
    if (/^SQLITE_(CANTOPEN|READONLY|BUSY|PERM|IOERR)/.test(code)) {
      throw new OperatorError(
        `${file} cannot be read (${message}). Check its permissions, and run this as the bot's user.`,
      );
    }
    throw new OperatorError(`${file} is damaged or is not a database (${message}). ${cure}`);
  }
}

/**
 * Claims a file for one bot, until the returned function is called. The claim is a lock on a second
 * file, which the system lifts even after a kill, and which leaves backups free to read.
 */
export function claimSqlite(file: string, cure: string): () => void {
  let lock: Database.Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    lock = openDatabase(`${existsSync(file) ? realpathSync(file) : file}.lock`, { timeout: 0 });
    lock.exec("pragma journal_mode = memory; begin exclusive");
    return lock.close.bind(lock);
  } catch (error) {
    lock?.close();
    if (error instanceof OperatorError) throw error;
    refuseIfFull(error, file);
    if (isLocked(error)) throw new OperatorError(`A running Tiletone is using ${file}. ${cure}`);
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      `DATA_DIR ${dirname(file)} cannot be written (${code}). Choose another folder.`,
    );
  }
}

/** Checks the file and its folder. For a path not yet made, the folder above it is what counts. */
export function checkWritable(file: string, setting = "DATA_DIR"): void {
  for (const path of [file, dirname(file)].map(nearestExisting)) {
    try {
      accessSync(path, constants.W_OK);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new OperatorError(
        `${path} cannot be written (${code}). Mend that, or change ${setting}.`,
      );
    }
  }
}

/** SQLite can roll a migration back, but Kysely's own adapter would leave half of one behind. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

function connectionOver(database: Database.Database, name: string): Connection {
  const statements = new LRUCache<string, Database.Statement>({
    max: MAX_CACHED_STATEMENTS,
    memoMethod: (text) => database.prepare(text),
  });
  const prepare = (text: string): Database.Statement => statements.memo(text);
  const dialect = new SqliteDialect({ database: { prepare, close: () => {} } });
  dialect.createAdapter = () => new TransactionalAdapter();
  const db = new Kysely<Tables>({ dialect });
  const checkpoints = new Checkpoints(database);
  const logSync = new LogSync(name);
  let writes = 0;

  async function* readRows(table: string): AsyncIterable<Row[]> {
    let batch: Row[] = [];
    for (const row of database.prepare<[], Row>(`select * from "${table}"`).iterate()) {
      if (batch.push(row) < BATCH_ROWS) continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
  }

  return {
    name,
    db,
    adminDb: db,
    isLocked,
    checkWritable: async () => checkWritable(name),
    async betweenBatches() {
      await checkpoints.catchUp();
      await nextTurn();
      await logSync.giveWay();
    },
    noteWrite() {
      logSync.noteWrite();
      // A checkpoint syncs twice, so it must not fall to the commit of some player's move.
      if (++writes % WRITES_BETWEEN_LOG_CHECKS === 0) void checkpoints.catchUp();
    },
    sync: () => logSync.sync(),
    async vacuum(maxBytes) {
      if (statSync(name).size > maxBytes || !(await readMeta(db, NEEDS_VACUUM))) return;
      await sql`vacuum`.execute(db);
      await writeMeta(db, NEEDS_VACUUM, "");
    },
    async scrubLog() {
      // It is refused while another connection reads, as a backup does.
      const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
      return rows[0]?.busy === 0;
    },
    exclusively: (task) => task(),
    snapshot: (read) => db.transaction().execute((frozen) => read(frozen, readRows)),
    async close() {
      await Promise.all([checkpoints.close(), logSync.close()]);
      database.close();
    },
  };
}

function isLocked(error: unknown): boolean {
  return String((error as NodeJS.ErrnoException | undefined)?.code).startsWith("SQLITE_BUSY");
}
