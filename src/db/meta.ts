import { randomBytes } from "node:crypto";
import { prepared } from "./prepared.ts";
import type { Db } from "./schema.ts";

const select = prepared((db, { key }: { key: string }) =>
  db.selectFrom("meta").select("value").where("key", "=", key),
);

export async function readMeta(db: Db, key: string): Promise<string | undefined> {
  return (await select(db, { key })).rows[0]?.value;
}

export async function writeMeta(db: Db, key: string, value: string): Promise<void> {
  await db
    .insertInto("meta")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}

/** Returns the value that the key has, or else stores and returns this one. */
export async function ensureMeta(db: Db, key: string, value: string): Promise<string> {
  const row = await db
    .insertInto("meta")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ key }))
    .returning("value")
    .executeTakeFirstOrThrow();
  return row.value;
}

/** The secret behind the daily deals. The first process to start makes it. */
export function ensureSecret(db: Db): Promise<string> {
  return ensureMeta(db, "secret", randomBytes(32).toString("hex"));
}

/** A deletion sets this key, so that SQLite rewrites its file without the old copies of deleted rows. */
export const NEEDS_VACUUM = "needs-vacuum";
