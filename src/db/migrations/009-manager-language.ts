import type { Kysely } from "kysely";

/** Keeps the language of the manager who set up a server's posts. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("server_settings").addColumn("manager_language", "text").execute();
}
