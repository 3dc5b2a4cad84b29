import type { Kysely } from "kysely";
import { buildersFor } from "./builders.ts";

/** Adds each player's stars in the journey. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await buildersFor(db).table("journey_stars", ["player", "level"], {
    player: "text",
    level: "text",
    stars: "integer",
    at: "bigint",
  });
}
