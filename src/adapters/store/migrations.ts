import type { ColumnDataType, CreateTableBuilder, Kysely, Migration } from "kysely";

/** Every format so far, in order. A released migration never changes: add the next one. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  "001-first-release": { up: createTables },
};

/** A type with "?" after it may be null. */
type Columns = Record<string, "text" | "text?" | "integer" | "integer?" | "bigint" | "bigint?">;

async function createTables(db: Kysely<unknown>): Promise<void> {
  const table = (name: string, primaryKey: string[], columns: Columns): Promise<void> => {
    let builder: CreateTableBuilder<string, string> = db.schema.createTable(name);
    for (const [column, type] of Object.entries(columns)) {
      const dataType = type.replace("?", "") as ColumnDataType;
      builder = builder.addColumn(column, dataType, (it) =>
        type === dataType ? it.notNull() : it,
      );
    }
    return builder.addPrimaryKeyConstraint(`${name}_pk`, primaryKey).execute();
  };
  const index = (name: string, columns: string[], unique = false): Promise<void> => {
    const builder = db.schema.createIndex(`${name}_by_${columns.join("_")}`).on(name);
    return (unique ? builder.unique() : builder).columns(columns).execute();
  };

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
