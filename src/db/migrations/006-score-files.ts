import { type Kysely, SqliteAdapter, sql } from "kysely";
import { buildersFor } from "./builders.ts";

/** Gives each account a key for score files, and adds the tables that hold an import. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const { table, index } = buildersFor(db);
  const randomDigits =
    db.getExecutor().adapter instanceof SqliteAdapter
      ? sql`lower(hex(randomblob(8)))`
      : sql`substr(md5(gen_random_uuid()::text), 1, 16)`;
  await sql`alter table names add column file_key text not null default ''`.execute(db);
  await sql`update names set file_key = 'k' || ${randomDigits}`.execute(db);
  await index("names", ["scope", "file_key"]);
  // Earlier formats hid a guest while an account held the same name.
  await sql`update bests set sort = best
    where player like 'guest-%' and sort is null and best is not null`.execute(db);

  await table("imports", ["id"], {
    id: "text",
    scope: "text",
    shard_key: "bigint",
    at: "bigint",
    state: "text",
  });
  await table("import_batches", ["id", "at"], { id: "text", at: "bigint", entries: "text" });
}
