import { existsSync } from "node:fs";
import { sqliteFile } from "../adapters/store/sqlite.ts";
import { readEnvFile } from "../app/env-file.ts";
import { OperatorError } from "../lib/operator-error.ts";

/** Any of these in the environment shows that the operator has set the bot up without a .env. */
const TELLING_SETTINGS = ["DISCORD_TOKEN", "DATA_DIR", "DATABASE_URL"];

/** Throws if nothing shows that a bot lives in the working folder. */
export function requireBotFolder(dataDir: string): void {
  const [{ path, values }, file] = [readEnvFile(), sqliteFile(dataDir)];
  if (values || existsSync(file) || TELLING_SETTINGS.some((name) => process.env[name])) return;
  throw new OperatorError(
    `There are no settings at ${path}, and there is no database at ${file}. ` +
      "Run this in the bot's folder, or set DATA_DIR.",
  );
}
