import { type Kysely, sql } from "kysely";

/** Finds a server's longest tune without reading its other results. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create index relays_by_score on results (scope, score desc, at)
    where slot = 'relay'`.execute(db);
}
