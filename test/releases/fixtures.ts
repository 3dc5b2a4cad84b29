import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { copyDatabase } from "../../src/db/copy.ts";
import { connectPostgres, openToRead, type Where } from "../../src/db/store.ts";
import { startWorld, type World } from "../e2e/world.ts";
import { tempFolder } from "../support/folder.ts";
import { emptyPlace } from "../support/store.ts";

export const RELEASES = readdirSync(import.meta.dirname).filter((name) =>
  /^\d+\.\d+\.\d+$/.test(name),
);

export const fixture = (release: string, file: string) => join(import.meta.dirname, release, file);

export function readLines(file: string) {
  const lines = readFileSync(file, "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** Opens a copy of a released database, which no migration has touched. */
export function openCopy(file: string) {
  const dataDir = tempFolder();
  copyFileSync(file, join(dataDir, "tiletone.db"));
  return openToRead({ dataDir });
}

/** The copy keeps the released format, so the bot migrates it on PostgreSQL as on SQLite. */
async function replaceDatabase({ dataDir, databaseUrl }: Where, file: string) {
  for (const name of readdirSync(dataDir)) rmSync(join(dataDir, name), { recursive: true });
  if (!databaseUrl) return copyFileSync(file, join(dataDir, "tiletone.db"));
  const [source, target] = [await openCopy(file), await connectPostgres(databaseUrl)];
  try {
    await sql`drop schema public cascade; create schema public`.execute(target.adminDb);
    await copyDatabase(source, target);
  } finally {
    await Promise.all([source.close(), target.close()]);
  }
}

/** Starts the bot on a released database, after `prepare` has set up Discord with an empty one. */
export async function startOn(file: string, at: string, prepare?: (world: World) => Promise<void>) {
  const place = await emptyPlace();
  const env = { DATA_DIR: place.dataDir, DATABASE_URL: place.databaseUrl ?? "" };
  if (!prepare) await replaceDatabase(place, file);
  const world = await startWorld({ at, env });
  if (!prepare) return world;
  await prepare(world);
  await world.stop();
  await replaceDatabase(place, file);
  await world.start();
  return world;
}
