import type { Kysely } from "kysely";
import { buildersFor } from "./builders.ts";

/** Adds players' options, and the posts in which they have shared their dailies. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const { table, index } = buildersFor(db);
  await table("preferences", ["player"], {
    player: "text",
    private: "integer?",
    plain: "integer?",
    narrow: "integer?",
  });
  await table("shares", ["player", "day", "channel"], {
    player: "text",
    day: "text",
    channel: "text",
    message: "text?",
    results: "integer",
  });
  await index("shares", ["day"]);
}
