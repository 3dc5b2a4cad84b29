import { setTimeout as delay } from "node:timers/promises";
import { Kysely, Migrator } from "kysely";
import { MIGRATIONS } from "./migrations.ts";
import type { Db, Schema } from "./schema.ts";
import { isLocked, openSqlite } from "./sqlite.ts";

// Short enough to leave time for an answer within Discord's 3 s.
const LOCK_PATIENCE_MS = 750;
const LOCK_RETRY_MS = 25;

/** A write failed, and nothing of it was kept. */
export class NotSaved extends Error {}

export interface Store {
  /** For reads. Never use it inside `write` or `transact`: SQLite has one connection. */
  db: Db;
  /** Runs one statement. Throws `NotSaved`. */
  write<T>(statement: (db: Db) => Promise<T>): Promise<T>;
  /** Runs several statements, all or none. `work` may run more than once. Throws `NotSaved`. */
  transact<T>(work: (db: Db) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export async function openStore(where: { dataDir: string }): Promise<Store> {
  const db = new Kysely<Schema>({ dialect: openSqlite(where.dataDir) });
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateToLatest();
  if (error) {
    await db.destroy();
    throw error;
  }
  return {
    db,
    write: (statement) => patiently(() => statement(db)),
    transact: (work) => patiently(() => db.transaction().execute(work)),
    close: () => db.destroy(),
  };
}

/** Waits for a lock here, on a timer, because SQLite's own wait would freeze every player. */
async function patiently<T>(attempt: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + LOCK_PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (cause) {
      if (!isLocked(cause) || performance.now() > giveUpAt) {
        throw new NotSaved("The database did not take a write", { cause });
      }
      await delay(LOCK_RETRY_MS);
    }
  }
}
