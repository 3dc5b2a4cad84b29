import type { Kysely } from "kysely";
import { buildersFor } from "./builders.ts";

export async function up(db: Kysely<unknown>): Promise<void> {
  const { table, index } = buildersFor(db);

  await table("meta", ["key"], { key: "text", value: "text" });

  await table("sessions", ["id"], {
    id: "text",
    game: "text",
    key: "text?",
    run: "text?",
    scope: "text",
    shard_key: "bigint",
    player: "text",
    opponent: "text?",
    version: "integer",
    touched_at: "bigint",
    data: "text",
  });
  await index("sessions", ["key"], true);
  await index("sessions", ["run"], true);

  await table("results", ["id"], {
    id: "text",
    scope: "text",
    game: "text",
    variant: "text",
    slot: "text",
    player: "text",
    name: "text",
    outcome: "text",
    score: "integer",
    sort: "integer?",
    at: "bigint",
    day: "text?",
    picture: "text",
  });
  await index("results", ["scope", "game", "variant", "at"]);
  await index("results", ["player", "day"]);

  await table("bests", ["scope", "game", "variant", "player"], {
    scope: "text",
    game: "text",
    variant: "text",
    player: "text",
    name: "text",
    best: "integer?",
    sort: "integer?",
    at: "bigint",
    latest: "integer?",
    played: "integer",
    played_at: "bigint",
  });
  await index("bests", ["scope", "game", "variant", "sort", "at", "player"]);
  await index("bests", ["player", "scope"]);

  await table("names", ["scope", "player"], {
    scope: "text",
    player: "text",
    name: "text",
    key: "text",
  });
  await index("names", ["scope", "key"], true);

  await table("saves", ["id"], {
    id: "text",
    player: "text",
    game: "text",
    kind: "text",
    name: "text",
    key: "text",
    run: "text",
    home: "text",
    ranked: "integer",
    at: "bigint",
    options: "text",
    state: "text",
  });
  await index("saves", ["player", "game", "key"], true);
  await index("saves", ["run"]);

  await table("daily_attempts", ["day", "hash"], { day: "text", hash: "text" });
  await table("daily_visits", ["day", "scope", "player"], {
    day: "text",
    scope: "text",
    player: "text",
    cleared_at: "bigint?",
  });
  await table("servers", ["id"], { id: "text", shard_key: "bigint", removed_at: "bigint?" });
}
