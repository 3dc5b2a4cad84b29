import { type Kysely, sql } from "kysely";

/** Stores when each session is next woken. Live duels and parties are woken at the next start. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table sessions add column wake_at bigint`.execute(db);
  await sql`update sessions set wake_at = 0 where tag in ('duel', 'party') and run is not null`.execute(
    db,
  );
  // Most sessions are never woken, and so stay out of the index.
  await sql`create index sessions_by_wake_at on sessions (wake_at) where wake_at is not null`.execute(
    db,
  );
}
