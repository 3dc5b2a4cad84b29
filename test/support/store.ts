import { readFileSync, writeFileSync } from "node:fs";
import { inject, onTestFinished } from "vitest";
import { sqliteFile } from "../../src/db/sqlite.ts";
import { openStore, type Where } from "../../src/db/store.ts";
import type { ResultRow } from "../../src/features/results/tables.ts";
import { tempFolder } from "./folder.ts";
import { createDatabase } from "./postgres.ts";

/** An empty place for a store: on PostgreSQL in that project, and otherwise on SQLite. */
export async function emptyPlace(): Promise<Where> {
  const server = inject("postgres");
  return { dataDir: tempFolder(), databaseUrl: server && (await createDatabase(server)) };
}

/** Makes a database once for each test process, and returns what is needed to copy it. */
async function migrateOnce() {
  const place = await emptyPlace();
  await (await openStore(place)).close();
  const { dataDir, databaseUrl } = place;
  return databaseUrl ? new URL(databaseUrl).pathname.slice(1) : readFileSync(sqliteFile(dataDir));
}

let template: ReturnType<typeof migrateOnce> | undefined;

/** A place with every table and no rows. A copy is much quicker than running the migrations. */
export async function migratedPlace(): Promise<Where> {
  template ??= migrateOnce();
  const [source, dataDir] = [await template, tempFolder()];
  if (typeof source === "string") {
    return { dataDir, databaseUrl: await createDatabase(inject("postgres"), source) };
  }
  writeFileSync(sqliteFile(dataDir), source);
  return { dataDir };
}

export async function testStore(where?: Where) {
  const store = await openStore(where ?? (await migratedPlace()));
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
    stars: null,
    ...changes,
  }) satisfies ResultRow;
