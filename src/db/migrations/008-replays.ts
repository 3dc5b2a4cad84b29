import { type Kysely, sql } from "kysely";
import { buildersFor } from "./builders.ts";

/** Adds the recordings of finished games, and lets a save carry its game's recording. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("replays", ["id"], {
    id: "text",
    run: "text",
    scope: "text",
    game: "text",
    variant: "text",
    slot: "text",
    day: "text?",
    player: "text",
    seat: "integer",
    score: "integer",
    at: "bigint",
    expires_at: "bigint",
    skill: "integer?",
    recording: "text",
  });
  await index("replays", ["player", "game", "at"]);
  await index("replays", ["scope", "player", "game", "at"]);
  await index("replays", ["expires_at"]);
  await sql`alter table saves add column recording text`.execute(db);
}
