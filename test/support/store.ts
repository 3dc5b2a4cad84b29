import { inject, onTestFinished } from "vitest";
import type { ResultRow } from "../../src/db/schema.ts";
import { openStore, type Where } from "../../src/db/store.ts";
import { tempFolder } from "./folder.ts";
import { createDatabase } from "./postgres.ts";

/** An empty place for a store: on PostgreSQL in that project, and otherwise on SQLite. */
export async function emptyPlace(): Promise<Where> {
  const server = inject("postgres");
  return { dataDir: tempFolder(), databaseUrl: server && (await createDatabase(server)) };
}

export async function testStore(where?: Where) {
  const store = await openStore(where ?? (await emptyPlace()));
  onTestFinished(() => store.close());
  return store;
}

/** A ranked solo result in a game where more is better. */
export const result = (player: string, score: number, changes: Partial<ResultRow> = {}) =>
  ({
    id: `${player}-${score}-${changes.at}`,
    scope: "1",
    game: "simon",
    variant: "lights",
    slot: "solo",
    player,
    name: player,
    outcome: "lost",
    score,
    sort: 0 - score,
    at: 1_800_000_000_000,
    day: null,
    picture: "",
    ...changes,
  }) satisfies ResultRow;
