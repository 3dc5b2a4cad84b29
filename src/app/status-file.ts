import { readFileSync } from "node:fs";
import fs from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import type { ArtProgress } from "../art/names.ts";
import { SECOND } from "../lib/clock.ts";
import { version } from "../lib/package.ts";
import { isAlive } from "../lib/processes.ts";
import type { Settings } from "./settings.ts";

export const REPORT_INTERVAL = 20 * SECOND;
const STALE_AFTER = 3 * REPORT_INTERVAL;

/** How the bot finds itself. */
export interface Condition {
  state: "starting" | "connected" | "stopped";
  /** Whole sentences: what is wrong now, or why the bot stopped. */
  notes: string[];
  servers?: number;
  art?: ArtProgress;
}

/** Its times are the host's, since `tiletone status` has no other clock to compare them with. */
export interface Report extends Condition {
  version: string;
  host: string;
  pid: number;
  startedAt: number;
  at: number;
}

/** A file, since the bot must be able to say that the database is out of reach. */
export function statusFile({ DATA_DIR, SHARD_IDS }: Settings): string {
  return join(DATA_DIR, SHARD_IDS ? `status.shard-${SHARD_IDS[0]}.json` : "status.json");
}

export function readReport(file: string): Report | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    // A power cut can leave the file empty.
    const isMissing = /^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? "");
    if (isMissing || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A busy disk can hold up a rename for over 100 ms, so no write here blocks the clicks. */
export async function writeReport(file: string, condition: Condition): Promise<void> {
  const [host, { pid }, at] = [hostname(), process, Date.now()];
  const last = readReport(file);
  // A second bot, which is about to be refused, must not speak for the first.
  if (last && (last.pid !== pid || last.host !== host) && isRunning(last) && isFresh(last)) return;
  const startedAt = Math.round(at - process.uptime() * SECOND);
  const report: Report = { ...condition, version, host, pid, startedAt, at };
  await fs.mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await fs.writeFile(`${file}.new`, JSON.stringify(report));
  await fs.rename(`${file}.new`, file);
}

export function isFresh({ at }: Report): boolean {
  return Date.now() - at < STALE_AFTER;
}

/** A process in another container cannot be seen, so there the report's age has to do. */
export function isRunning(report: Report): boolean {
  if (report.state === "stopped") return false;
  return report.host === hostname() ? isAlive(report.pid) : isFresh(report);
}
