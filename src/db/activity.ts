import { statSync } from "node:fs";
import { sql } from "kysely";
import { sum } from "../lib/collections.ts";
import type { Connection } from "./connection.ts";
import { SQLITE_SUFFIXES } from "./files.ts";
import type { Db } from "./schema.ts";

// These read only what every format has had, since the database may be waiting for its migration.

export async function countResultsSince(db: Db, time: number): Promise<number> {
  const query = db.selectFrom("results").select((row) => row.fn.countAll<number>().as("total"));
  return (await query.where("at", ">=", time).executeTakeFirstOrThrow()).total;
}

export async function countServers(db: Db): Promise<number> {
  const query = db.selectFrom("servers").select((row) => row.fn.countAll<number>().as("total"));
  return (await query.where("removed_at", "is", null).executeTakeFirstOrThrow()).total;
}

export async function postgresSize({ adminDb }: Connection): Promise<number> {
  const query = sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`;
  return (await query.execute(adminDb)).rows[0]?.bytes ?? 0;
}

export function sqliteSize(file: string): number {
  const fileSize = (part: string): number => statSync(part, { throwIfNoEntry: false })?.size ?? 0;
  return sum(SQLITE_SUFFIXES.map((suffix) => fileSize(file + suffix)));
}
