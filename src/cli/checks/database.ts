import { existsSync, statSync } from "node:fs";
import { backupFolder, type Settings } from "../../app/settings.ts";
import { nightlyFile } from "../../db/backups.ts";
import { explain } from "../../db/connection.ts";
import { freeBytes } from "../../db/disk.ts";
import { readFormat } from "../../db/format.ts";
import { checkWritable, sqliteFile } from "../../db/sqlite.ts";
import { noDatabaseAt, openToRead } from "../../db/store.ts";
import { sizeText } from "../../lib/units.ts";
import { requireBotFolder } from "../folder.ts";
import type { Verdict } from "./check.ts";

const SPARE_BYTES = 50_000_000;

export async function checkDatabase(settings: Settings): Promise<Verdict> {
  const { DATA_DIR, DATABASE_URL } = settings;
  requireBotFolder(settings);
  const file = sqliteFile(DATA_DIR);
  if (!DATABASE_URL) {
    checkWritable(file);
    if (!existsSync(file)) {
      return { warnings: [`${noDatabaseAt(file)} If the bot has never run, all is well.`] };
    }
  }
  // It opens the same connections as the bot.
  const connection = await openToRead({ dataDir: DATA_DIR, databaseUrl: DATABASE_URL });
  const { pending } = await connection
    .checkWritable()
    .then(() => readFormat(connection))
    .catch((error) => explain(error, connection.name))
    .finally(() => connection.close());
  const format = pending.length > 0 ? "will be migrated at the next start" : "is up to date";
  return (!DATABASE_URL && lackOfSpace(DATA_DIR, file)) || `${connection.name} ${format}`;
}

export function checkBackups(settings: Settings): Verdict {
  const { DATA_DIR, DATABASE_URL } = settings;
  if (DATABASE_URL) return "on PostgreSQL, the bot takes none by itself";
  const folder = backupFolder(settings);
  if (!folder) return "nightly backups are off";
  requireBotFolder(settings);
  checkWritable(nightlyFile(folder, "next"), "BACKUP_DIR");
  return lackOfSpace(folder, sqliteFile(DATA_DIR)) ?? `they go to ${folder} each night`;
}

/** A backup or an upgrade needs room for a second copy of the database. */
function lackOfSpace(folder: string, database: string): Verdict | undefined {
  const free = freeBytes(folder);
  const needed = (statSync(database, { throwIfNoEntry: false })?.size ?? 0) + SPARE_BYTES;
  if (free >= needed) return undefined;
  const warning = `The disk of ${folder} has ${sizeText(free)} free. Keep ${sizeText(needed)} free.`;
  return { warnings: [warning] };
}
