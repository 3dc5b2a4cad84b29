import { randomBytes } from "node:crypto";
import type { Db } from "./schema.ts";

export async function readMeta(db: Db, key: string): Promise<string | undefined> {
  const row = await db.selectFrom("meta").select("value").where("key", "=", key).executeTakeFirst();
  return row?.value;
}

export async function writeMeta(db: Db, key: string, value: string): Promise<void> {
  await db
    .insertInto("meta")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}

/** The secret behind the daily deals. The first process to start makes it. */
export async function ensureSecret(db: Db): Promise<string> {
  const { value } = await db
    .insertInto("meta")
    .values({ key: "secret", value: randomBytes(32).toString("hex") })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ key: "secret" }))
    .returning("value")
    .executeTakeFirstOrThrow();
  return value;
}
