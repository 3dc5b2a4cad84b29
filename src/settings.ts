import { resolve } from "node:path";
import { config } from "dotenv";
import { z } from "zod";
import { Problem } from "./problem.ts";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
const MAX_PORT = 65_535;

const port = (cure: string) => z.coerce.number(cure).int(cure).min(0, cure).max(MAX_PORT, cure);

// Each message completes the sentence "NAME ...". None repeats the value, which may be a secret.
const SETTINGS = z.object({
  DISCORD_TOKEN: z
    .string()
    .transform((token) => token.replace(/^bot\s+/i, ""))
    .pipe(
      z
        .string()
        .regex(
          /^[\w.-]+$/,
          "has characters that no token has. Copy it again from the Bot page of the Developer Portal.",
        ),
    )
    .optional(),
  DISCORD_API_URL: z
    .url({
      protocol: /^https?$/,
      error: "is not an http or https address. Leave it unset to reach Discord.",
    })
    .transform((url) => url.replace(/\/+$/, ""))
    .default("https://discord.com/api"),
  DATA_DIR: z
    .string()
    .default("data")
    .transform((path) => resolve(path)),
  PORT: port(`must be a whole number from 0 to ${MAX_PORT}, such as 3000.`).default(3000),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}.`))
    .default("info"),
});

export type Settings = z.infer<typeof SETTINGS>;

type Environment = Record<string, string | undefined>;

/** The environment, over any .env in the working folder. */
export function loadSettings(): Settings {
  const environment = { ...process.env } as Record<string, string>;
  config({ quiet: true, processEnv: environment });
  return parseSettings(environment);
}

/** A setting left empty counts as unset. */
export function parseSettings(environment: Environment): Settings {
  const given = Object.keys(SETTINGS.shape).map((name) => [
    name,
    environment[name]?.trim() || undefined,
  ]);
  const parsed = SETTINGS.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const [first] = parsed.error.issues;
  throw new Problem(`${String(first?.path[0])} ${first?.message}`);
}
