import type { Kysely } from "kysely";

/** Lets a player and a server choose a language. */
export async function up(db: Kysely<unknown>): Promise<void> {
  for (const table of ["preferences", "server_settings"]) {
    await db.schema.alterTable(table).addColumn("language", "text").execute();
  }
}
