import { existsSync } from "node:fs";
import { readEnvFile } from "../app/env-file.ts";
import type { Settings } from "../app/settings.ts";
import { sqliteFile } from "../db/sqlite.ts";
import { OperatorError } from "../lib/operator-error.ts";

/** Throws if nothing shows that a bot lives in the working folder. */
export function requireBotFolder({ DATA_DIR, DATABASE_URL, DISCORD_TOKEN }: Settings): void {
  const [{ path, values }, file] = [readEnvFile(), sqliteFile(DATA_DIR)];
  if (values || existsSync(file) || DISCORD_TOKEN || DATABASE_URL || process.env.DATA_DIR) return;
  throw new OperatorError(
    `There are no settings at ${path}, and there is no database at ${file}. ` +
      "Run this in the bot's folder, or set DATA_DIR.",
  );
}
