import { backupFolder, type Settings } from "../app/settings.ts";
import { isFresh, isRunning, type Report, readReport, statusFile } from "../app/status-file.ts";
import { describeProgress } from "../art/names.ts";
import { countResultsSince, countServers, postgresSize, sqliteSize } from "../db/activity.ts";
import { lastBackup } from "../db/backups.ts";
import { explain } from "../db/connection.ts";
import { freeBytes } from "../db/files.ts";
import { openToRead } from "../db/store.ts";
import { DAY } from "../lib/clock.ts";
import { OperatorError } from "../lib/operator-error.ts";
import { version } from "../lib/package.ts";
import { sizeText, spanText } from "../lib/units.ts";
import { requireBotFolder } from "./folder.ts";

const LABEL_WIDTH = 13;
export const WELL = "Tiletone is running, and all is well.";

/** The lines of the table, by label. One that is unknown is left out. */
type Facts = Record<string, string | undefined>;

const ago = (time: number): string => `${spanText(Date.now() - time)} ago`;

/** Changes nothing, and asks Discord nothing, so that it may run as a health check. */
export async function status(settings: Settings): Promise<void> {
  requireBotFolder(settings);
  const problems: string[] = [];
  const stored = await storedFacts(settings).catch((error): Facts => {
    if (!(error instanceof OperatorError)) throw error;
    problems.push(error.message);
    return {};
  });

  const { live, summary } = readCondition(settings, problems);
  console.log(`${summary.join("\n")}\n`);
  if (summary[0] !== WELL) process.exitCode = 1;
  printTable({
    Version:
      live && live.version !== version ? `${live.version} (restart it to run ${version})` : version,
    Uptime: live && spanText(Date.now() - live.startedAt),
    ...stored,
    Servers: live?.servers?.toLocaleString("en") ?? stored.Servers,
    Art: live?.art && describeProgress(live.art),
    "Last backup": backupText(settings),
  });
}

/** The summary is a heading and then what is wrong. `live` is the report of a running bot. */
export function readCondition(
  settings: Settings,
  problems: string[] = [],
): { live?: Report; summary: string[] } {
  const file = statusFile(settings);
  const report = reportIn(file);
  if (report && isRunning(report)) return { live: report, summary: whileRunning(report, problems) };
  return { summary: [...new Set([...whileStopped(report, file), ...problems])] };
}

function reportIn(file: string): Report | undefined {
  try {
    return readReport(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`${file} cannot be read (${code}). Run this as the bot's user.`);
  }
}

function whileRunning(report: Report, others: string[]): string[] {
  const silence = `It last reported ${ago(report.at)}. It may be stuck, or its disk may be full.`;
  const problems = [...new Set([...(isFresh(report) ? report.notes : [silence]), ...others])];
  if (report.state === "starting")
    return ["Tiletone is starting, and is not connected yet.", ...problems];
  return problems.length > 0 ? ["Tiletone is running, but is not well.", ...problems] : [WELL];
}

function whileStopped(report: Report | undefined, file: string): string[] {
  const heading = "Tiletone is not running.";
  if (!report) return [heading, `A running bot keeps a report in ${file}, and there is none.`];
  if (report.state === "stopped")
    return [heading, `It stopped ${ago(report.at)}.`, ...report.notes];
  return [
    heading,
    `It was last seen ${ago(report.at)}, and then it crashed, was killed or lost power.`,
  ];
}

async function storedFacts({ DATA_DIR, DATABASE_URL }: Settings): Promise<Facts> {
  const where = { dataDir: DATA_DIR, databaseUrl: DATABASE_URL };
  const connection = await openToRead(where, { skipCheck: true });
  const { adminDb, name } = connection;
  try {
    const games = await countResultsSince(adminDb, Date.now() - (Date.now() % DAY));
    const size = DATABASE_URL ? await postgresSize(connection) : sqliteSize(name);
    const room = DATABASE_URL ? "" : `, with ${sizeText(freeBytes(name))} free`;
    return {
      Servers: (await countServers(adminDb)).toLocaleString("en"),
      "Games today": `${games.toLocaleString("en")} finished since midnight UTC`,
      Database: `${sizeText(size)} in ${name}${room}`,
    };
  } catch (error) {
    return explain(error, name);
  } finally {
    await connection.close();
  }
}

function backupText(settings: Settings): string {
  const folder = backupFolder(settings);
  const last = lastBackup(settings.DATA_DIR, folder);
  if (last) return `${ago(last.at)}, in ${last.file}`;
  return folder
    ? "none yet; one is taken 10 minutes after a start"
    : "none, and the bot takes none by itself";
}

function printTable(facts: Facts): void {
  for (const [label, fact] of Object.entries(facts)) {
    if (fact !== undefined) console.log(label.padEnd(LABEL_WIDTH) + fact);
  }
}
