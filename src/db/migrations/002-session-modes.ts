import { type Kysely, sql } from "kysely";
import { BATCH_ROWS } from "../connection.ts";
import { buildersFor } from "./builders.ts";
import { upgradeSession } from "./format-1-sessions.ts";

/** Gives sessions a mode, gives their players a table, and records when the bot was up. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const { table, index } = buildersFor(db);

  await table("session_players", ["session", "player"], { session: "text", player: "text" });
  await index("session_players", ["player"]);
  await sql`insert into session_players select id, player from sessions
    union all select id, opponent from sessions where opponent is not null`.execute(db);
  for (const column of ["player", "opponent"]) {
    await db.schema.alterTable("sessions").dropColumn(column).execute();
  }
  await db.schema.alterTable("sessions").renameColumn("game", "tag").execute();
  await rewriteSessions(db);

  await table("uptime", ["shards", "started_at"], {
    shards: "text",
    started_at: "bigint",
    alive_at: "bigint",
  });
  // Format 1 moved each session's time on after a downtime, so all of its past counts as uptime.
  await sql`insert into uptime
    select substr(key, length('alive:') + 1), 0, cast(value as bigint) from meta
    where key like 'alive:%'`.execute(db);
  await sql`delete from meta where key like 'alive:%'`.execute(db);

  // Only a player's own names are stored. The others are worded when they are shown.
  await sql`update saves set name = '' where kind <> 'named'`.execute(db);
}

async function rewriteSessions(db: Kysely<unknown>): Promise<void> {
  for (let last = ""; ; ) {
    const { rows } = await sql<{ id: string; data: string }>`select id, data from sessions
      where id > ${last} order by id limit ${BATCH_ROWS}`.execute(db);
    if (rows.length === 0) return;
    const values = rows.map(({ id, data }) => sql`(${id}, ${upgradeSession(data)})`);
    await sql`with upgraded (id, data) as (values ${sql.join(values)})
      update sessions set data = upgraded.data from upgraded where sessions.id = upgraded.id`.execute(
      db,
    );
    last = rows.at(-1)?.id ?? last;
  }
}
