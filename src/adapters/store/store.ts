import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { OperatorError } from "../../lib/operator-error.ts";
import { type Connection, explain, NoAnswer } from "./connection.ts";
import { backUp, fileStamp } from "./copy.ts";
import { formatOf, type Migrations, migrate } from "./format.ts";
import type { Db } from "./schema.ts";
import { claimSqlite, openSqlite, readSqlite, sqliteFile } from "./sqlite.ts";

// Short enough to leave time for an answer within Discord's 3 s.
const LOCK_PATIENCE_MS = 750;
const LOCK_RETRY_MS = 25;

const RESTORE = "It is untouched. Put a backup in its place with `tiletone restore FILE`.";

/** A write failed, and nothing of it was kept. One that is in doubt throws `NoAnswer` instead. */
export class NotSaved extends Error {}

export interface Store extends Pick<Connection, "name" | "exclusively" | "close"> {
  /** For reads. Never use it inside `write` or `transact`: SQLite has one connection. */
  db: Db;
  /** Runs one statement. Throws `NotSaved`. */
  write<T>(statement: (db: Db) => Promise<T>): Promise<T>;
  /** Runs several statements, all or none. `work` may run more than once. Throws `NotSaved`. */
  transact<T>(work: (db: Db) => Promise<T>): Promise<T>;
  /** The same with no time limit, for work that may touch a whole server's rows. */
  longTransaction<T>(work: (db: Db) => Promise<T>): Promise<T>;
}

export interface Where {
  dataDir: string;
  /** PostgreSQL's address. Without one, the store is a SQLite file in `dataDir`. */
  databaseUrl?: string;
}

/** Opens the bot's database and brings it up to date, with a backup first. */
export async function openStore(where: Where, migrations?: Migrations): Promise<Store> {
  const connection = await openToWrite(where, migrations);
  try {
    await connection.checkWritable();
    await connection.exclusively(async () => {
      const { applied, pending } = await formatOf(connection, migrations);
      if (pending.length === 0) return;
      const backup = join(where.dataDir, `tiletone.before-${pending[0]}.${fileStamp()}.db`);
      if (applied.length > 0) await backUp(connection, backup, { migrations });
      await migrate(connection, migrations);
    });
  } catch (error) {
    await connection.close();
    explain(error, connection.name);
  }
  const { db, adminDb, name, exclusively, close } = connection;
  return {
    db,
    name,
    exclusively,
    close,
    write: (statement) => retryWhileLocked(connection, () => statement(db)),
    transact: (work) => retryWhileLocked(connection, () => db.transaction().execute(work)),
    longTransaction: (work) =>
      retryWhileLocked(connection, () => adminDb.transaction().execute(work)),
  };
}

/** Opens the bot's database for a look, whether the bot runs or not. */
export async function openToRead({ dataDir, databaseUrl }: Where): Promise<Connection> {
  if (databaseUrl) return connectPostgres(databaseUrl);
  const file = sqliteFile(dataDir);
  if (!existsSync(file))
    throw new OperatorError(`There is no database at ${file}. Check DATA_DIR.`);
  return readSqlite(file, RESTORE);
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
    // Merely opening it to write would change a file that must be left as it is.
    if (existsSync(file)) {
      const reader = await openToRead(where);
      await formatOf(reader, migrations).finally(() => reader.close());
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
      return await attempt();
    } catch (cause) {
      if (cause instanceof NoAnswer) throw cause;
      if (!connection.isLocked(cause) || performance.now() > giveUpAt) {
        throw new NotSaved("The database did not take a write", { cause });
      }
      await delay(LOCK_RETRY_MS);
    }
  }
}
