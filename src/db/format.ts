import { type KyselyPlugin, type Migration, Migrator, SqliteAdapter, sql } from "kysely";
import { OperatorError } from "../lib/operator-error.ts";
import type { Connection } from "./connection.ts";
import { MIGRATIONS } from "./migrations.ts";
import type { Db } from "./schema.ts";

export type Migrations = Readonly<Record<string, Migration>>;

/** Which migrations a database has had, and which of this release's it lacks. */
export interface Format {
  applied: string[];
  pending: string[];
}

/** Changes nothing. Throws a `OperatorError` for a database that this release must not touch. */
export async function readFormat(connection: Connection, migrations = MIGRATIONS): Promise<Format> {
  const db = connection.adminDb;
  const tables = await listTables(db, { withInternalKyselyTables: true });
  const applied = tables.includes("kysely_migration") ? await appliedTo(db) : [];
  const [first] = applied;
  if (first ? !Object.hasOwn(migrations, first) : (await listTables(db)).length > 0) {
    throw new OperatorError(
      `${connection.name} holds another program's tables. Give Tiletone its own.`,
    );
  }
  const unknown = applied.find((name) => !Object.hasOwn(migrations, name));
  if (unknown) {
    throw new OperatorError(
      `${connection.name} was written by a newer release (format ${unknown}), and is untouched. ` +
        "Upgrade Tiletone, or restore a backup made by this release.",
    );
  }
  return { applied, pending: Object.keys(migrations).filter((name) => !applied.includes(name)) };
}

/** Up to and including `last`, or else all the way. Each migration applies whole or not at all. */
export async function migrate(
  connection: Connection,
  migrations = MIGRATIONS,
  last?: string,
  onStatement: (migration: string, step: number) => void = () => {},
): Promise<void> {
  const db = connection.adminDb;
  const watched = Object.entries(migrations).map(([name, { up }]): [string, Migration] => {
    let step = 0;
    const counter: KyselyPlugin = {
      transformQuery({ node }) {
        onStatement(name, ++step);
        return node;
      },
      transformResult: async ({ result }) => result,
    };
    return [name, { up: (inner) => up(inner.withPlugin(counter)) }];
  });
  const provider = { getMigrations: async () => Object.fromEntries(watched) };
  const migrator = new Migrator({ db, provider, migrationTableSchema: await ownSchema(db) });
  const { error } = await (last ? migrator.migrateTo(last) : migrator.migrateToLatest());
  if (error) throw error;
}

export async function listTables(
  db: Db,
  options = { withInternalKyselyTables: false },
): Promise<string[]> {
  const tables = await db.introspection.getTables(options);
  const own = await ownSchema(db);
  return tables.filter(({ schema, isView }) => schema === own && !isView).map(({ name }) => name);
}

/** A PostgreSQL database may hold others' schemas too. SQLite has none. */
async function ownSchema(db: Db): Promise<string | undefined> {
  if (db.getExecutor().adapter instanceof SqliteAdapter) return undefined;
  const { rows } = await sql<{ name: string }>`select current_schema() as name`.execute(db);
  return rows[0]?.name;
}

async function appliedTo(db: Db): Promise<string[]> {
  const query = sql<{ name: string }>`select name from kysely_migration order by name`;
  return (await query.execute(db)).rows.map(({ name }) => name);
}
