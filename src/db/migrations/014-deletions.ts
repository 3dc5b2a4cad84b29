import { type Kysely, sql } from "kysely";
import { buildersFor } from "./builders.ts";

/** Remembers deletions for a restore, and has SQLite clear what earlier ones left in its file. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("deletions", ["hash"], { hash: "text", at: "bigint" });
  await index("deletions", ["at"]);
  await sql`insert into meta (key, value)
    select 'needs-vacuum', 'yes' from meta where key = 'secret'`.execute(db);
}
