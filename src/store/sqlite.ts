import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { type Dialect, SqliteDialect } from "kysely";

const MAX_CACHED_STATEMENTS = 500;

export function sqliteFile(dataDir: string): string {
  return join(dataDir, "tiletone.db");
}

export function openSqlite(dataDir: string): Dialect {
  mkdirSync(dataDir, { recursive: true });
  const database = new Database(sqliteFile(dataDir), { timeout: 0 });
  database.pragma("journal_mode = WAL");
  // A commit then survives the process, but not always a power cut; FULL would block on the disk.
  database.pragma("synchronous = NORMAL");

  const statements = new Map<string, Database.Statement>();
  const prepare = (sql: string): Database.Statement => {
    if (statements.size > MAX_CACHED_STATEMENTS) statements.clear();
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement;
  };
  return new SqliteDialect({ database: { prepare, close: () => database.close() } });
}

export function isLocked(error: unknown): boolean {
  return error instanceof Database.SqliteError && error.code.startsWith("SQLITE_BUSY");
}
