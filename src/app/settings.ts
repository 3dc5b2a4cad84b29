import { homedir } from "node:os";
import { join, resolve } from "node:path";
import * as z from "zod";
import { OperatorError } from "../lib/operator-error.ts";
import { readEnvFile, warningsAbout } from "./env-file.ts";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
const MAX_PORT = 65_535;
const MAX_SHARDS = 4096;
// Docker's --env-file keeps quotes, and some editors curl them.
const QUOTED = /^["'“‘](.*)["'”’]$/s;

/** Whoever writes one of these does not want a folder of that name. */
const OFF = /^(off|no|none|false|0)$/i;

const toPath = (path: string): string => resolve(path.replace(/^~(?=$|\/)/, homedir));

function wholeNumber(min: number, max: number, example: number): z.ZodType<number> {
  const cure = `must be a whole number from ${min} to ${max}, such as ${example}.`;
  return z.coerce.number(cure).int(cure).min(min, cure).max(max, cure);
}

const NOT_POSTGRES =
  "is not an address like postgres://user:password@host/database. " +
  "In a password, write # as %23, / as %2F and ? as %3F. " +
  "In .env, a # also starts a comment unless the value is in quotes.";
// Without both slashes, the password would be read as the path, and printed.
export const POSTGRES_URL = z.url(NOT_POSTGRES).regex(/^postgres(ql)?:\/\//i, NOT_POSTGRES);

// Each message completes the sentence "NAME ...". None repeats the value, which may be a secret.
const FIELDS = z.object({
  DISCORD_TOKEN: z
    .string()
    .transform((token) => token.replace(/^bot\s+/i, ""))
    .refine(
      (token) => /^[\w.-]+$/.test(token),
      "has characters that no token has. Copy it again from the Bot page of the Developer Portal.",
    )
    .optional(),
  DISCORD_API_URL: z
    .url({
      protocol: /^https?$/,
      error: "is not an http or https address. Leave it unset to reach Discord.",
    })
    .transform((url) => url.replace(/\/+$/, ""))
    .default("https://discord.com/api"),
  DATA_DIR: z.string().transform(toPath).prefault("data"),
  BACKUP_DIR: z
    .string()
    .transform((path) => (OFF.test(path) ? false : toPath(path)))
    .optional(),
  DATABASE_URL: POSTGRES_URL.optional(),
  PORT: wholeNumber(0, MAX_PORT, 3000).default(3000),
  METRICS_PORT: wholeNumber(1, MAX_PORT, 9464).optional(),
  METRICS_HOST: z.string().default("127.0.0.1"),
  SHARD_COUNT: wholeNumber(1, MAX_SHARDS, 4).optional(),
  SHARD_IDS: z
    .string()
    .transform((list) => list.replace(/\s*-\s*/g, "-").match(/[^\s,;[\]]+/g) ?? [])
    .refine(
      (parts) => parts.length > 0 && parts.every((part) => shardsIn(part).length > 0),
      "must list shard numbers, such as 0,1 or 0-3.",
    )
    .transform((parts) => [...new Set(parts.flatMap(shardsIn))].sort((a, b) => a - b))
    .optional(),
  ART: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["on", "off"], "must be on or off."))
    .default("on"),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}.`))
    .default("info"),
});

export type Settings = z.infer<typeof FIELDS>;

export type BotSettings = Settings & { DISCORD_TOKEN: string };

type Environment = Record<string, string | undefined>;

/** The environment, over any .env in the working folder. */
export function loadSettings(): Settings {
  return parseSettings({ ...readEnvFile().values, ...process.env });
}

export function envFileWarnings(file = readEnvFile()): string[] {
  return warningsAbout(file, Object.keys(FIELDS.shape));
}

/** Where the nightly backups go, if the bot takes any. */
export function backupFolder({ BACKUP_DIR, DATA_DIR, DATABASE_URL }: Settings): string | undefined {
  if (DATABASE_URL || BACKUP_DIR === false) return undefined;
  return BACKUP_DIR ?? join(DATA_DIR, "backups");
}

export function requireToken({ DISCORD_TOKEN, ...others }: Settings): BotSettings {
  if (DISCORD_TOKEN) return { ...others, DISCORD_TOKEN };
  const { path, values } = readEnvFile();
  throw new OperatorError(
    values
      ? `DISCORD_TOKEN is not set. Copy it from the Bot page of the Developer Portal into ${path}.`
      : `DISCORD_TOKEN is not set, and there is no ${path}. Run this in the bot's folder, ` +
          "or make that file with the token from the Bot page of the Developer Portal.",
  );
}

/** A setting left empty counts as unset. */
export function parseSettings(environment: Environment): Settings {
  const given = Object.keys(FIELDS.shape).map((name) => [
    name,
    environment[name]?.trim().replace(QUOTED, "$1").trim() || undefined,
  ]);
  const parsed = FIELDS.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const [first] = parsed.error.issues;
    throw new OperatorError(`${String(first?.path[0])} ${first?.message}`);
  }
  checkShards(parsed.data);
  return parsed.data;
}

/** "2" or "0-3". Anything else holds no shard. */
function shardsIn(part: string): number[] {
  const [, from, to = from] = /^(\d{1,4})(?:-(\d{1,4}))?$/.exec(part) ?? [];
  return Array.from({ length: Number(to) - Number(from) + 1 }, (_, step) => Number(from) + step);
}

function checkShards({ SHARD_COUNT, SHARD_IDS }: Settings): void {
  if (!SHARD_IDS) return;
  if (!SHARD_COUNT) {
    throw new OperatorError(
      "SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.",
    );
  }
  if (SHARD_IDS.some((id) => id >= SHARD_COUNT)) {
    throw new OperatorError(
      `SHARD_IDS must be from 0 to ${SHARD_COUNT - 1}, as SHARD_COUNT is ${SHARD_COUNT}.`,
    );
  }
}
