import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Kysely, sql } from "kysely";
import { OperatorError } from "../lib/operator-error.ts";
import { type Connection, explain, type Row } from "./connection.ts";
import { refuseIfFull, removeAbandoned, withPartial } from "./files.ts";
import { listTables, type Migrations, migrate, readFormat } from "./format.ts";
import { DERIVED_TABLES } from "./migrations.ts";
import type { Db } from "./schema.ts";
import { openSqlite, readSqlite } from "./sqlite.ts";

export interface TableCount {
  table: string;
  /** The rows in the source, and those in the copy so far. */
  total: number;
  copied: number;
}

export interface CopyOptions {
  migrations?: Migrations;
  /** Adds to a backup before its file appears. */
  amend?(copy: Db): Promise<void>;
  /** Called after each batch of rows. */
  progress?(tally: TableCount): void;
}

/** Copies a database, as of one moment, into an empty one of either kind: all of it or none. */
export async function copyDatabase(
  from: Connection,
  to: Connection,
  { migrations, progress }: CopyOptions = {},
): Promise<TableCount[]> {
  const format = (await readFormat(from, migrations)).applied.at(-1);
  if (!format) throw new OperatorError(`${from.name} holds no Tiletone data.`);
  await to.checkWritable();
  await readFormat(to, migrations);
  for (const table of await listTables(to.adminDb)) {
    if ((await countRows(to.adminDb, table)) > 0) {
      throw new OperatorError(
        `${to.name} already holds Tiletone data. Copy into an empty database.`,
      );
    }
  }
  await migrate(to, migrations, format);

  return from.snapshot((source, readRows) =>
    to.adminDb.transaction().execute(async (target) => {
      const untyped = target as unknown as Kysely<Record<string, Row>>;
      const tallies: TableCount[] = [];
      for (const table of await listTables(target)) {
        if (DERIVED_TABLES.includes(table)) continue;
        const total = await countRows(source, table);
        let copied = 0;
        for await (const rows of readRows(table)) {
          await untyped.insertInto(table).values(rows).execute();
          copied += rows.length;
          progress?.({ table, total, copied });
          // SQLite never yields by itself, and Ctrl-C would go unheard.
          await nextTurn();
        }
        copied = await countRows(target, table);
        if (copied !== total) {
          throw new OperatorError(
            `${table} has ${total} rows, but ${copied} arrived. Nothing was kept.`,
          );
        }
        tallies.push({ table, total, copied });
      }
      return tallies;
    }),
  );
}

/** Writes a SQLite copy. The file appears only once it is whole and checked, and never over another. */
export async function backUp(
  from: Connection,
  file: string,
  options?: CopyOptions,
): Promise<TableCount[]> {
  if (existsSync(file)) throw new OperatorError(`${file} already exists. Choose another name.`);
  removeAbandoned(dirname(file));
  return withPartial(file, async (partial) => {
    await create(partial, file);
    try {
      const copy = openSqlite(partial);
      const tallies = await fill(from, copy, options).finally(() => copy.close());
      await readSqlite(partial, "It was not kept. Check the disk.").close();
      await rename(partial, file);
      return tallies;
    } catch (error) {
      return explain(error, `The copy of ${from.name} to ${file}`, file);
    }
  });
}

async function create(partial: string, file: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(partial, "", { mode: 0o600 });
  } catch (error) {
    refuseIfFull(error, file);
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`${file} cannot be written (${code}). Choose another place.`);
  }
}

async function fill(
  from: Connection,
  copy: Connection,
  options?: CopyOptions,
): Promise<TableCount[]> {
  // One file with no log beside it, and on the disk by the time that we say so.
  await sql`pragma journal_mode = delete`.execute(copy.db);
  await sql`pragma synchronous = full`.execute(copy.db);
  const tallies = await copyDatabase(from, copy, options);
  await options?.amend?.(copy.db);
  return tallies;
}

/** A part for a file's name, such as 2026-12-25T20-15-03-120. */
export function fileStamp(): string {
  return new Date().toISOString().slice(0, 23).replace(/[:.]/g, "-");
}

async function countRows(db: Db, table: string): Promise<number> {
  const query = sql<{ total: number }>`select count(*) as total from ${sql.table(table)}`;
  return (await query.execute(db)).rows[0]?.total ?? 0;
}
