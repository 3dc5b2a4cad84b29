import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, constants, cpus, tmpdir, totalmem } from "node:os";
import { dirname, join, resolve } from "node:path";
import { SECOND } from "../src/lib/clock.ts";
import { OperatorError } from "../src/lib/operator-error.ts";
import { MEASURES } from "./measures/index.ts";
import { benchCommand, type Options } from "./options.ts";
import { FULL, QUICK } from "./plan.ts";
import { chart } from "./report/chart.ts";
import { resultsWriter } from "./report/page.ts";
import type { Report } from "./report/row.ts";
import { readSavedRuns } from "./report/saved-runs.ts";
import { summary, table } from "./report/table.ts";
import { checkEmpty } from "./rig/postgres.ts";
import { type Run, Skipped } from "./run.ts";

const GIBIBYTE = 2 ** 30;

try {
  await benchCommand(Object.keys(MEASURES)).action(bench).parseAsync();
} catch (error) {
  console.error(error instanceof OperatorError ? error.message : error);
  process.exitCode = 1;
}

async function bench(options: Options): Promise<void> {
  // Whatever can go wrong with an option does so now, not ten minutes in.
  if (options.postgres !== undefined) await checkEmpty(options.postgres);
  if (options.chart !== undefined) makeFolder("--chart", dirname(options.chart));
  if (options.profile !== undefined) makeFolder("--profile", options.profile);
  const writeDocs = options.docs === undefined ? undefined : resultsWriter(options.docs);

  const report = options.from
    ? readSavedRuns(options.from, Object.keys(MEASURES))
    : await measureAll(options);
  console.log(options.json ? JSON.stringify(report, null, 2) : table(report));
  if (options.chart !== undefined) writeFileSync(options.chart, chart(report));
  writeDocs?.(summary(report));
  if (report.omitted.some(({ status }) => status === "failed")) process.exitCode = 1;
}

/** A measure that fails is reported, and the others go on. */
async function measureAll({ only, quick = false, postgres, profile }: Options): Promise<Report> {
  const shared: Omit<Run, "progress"> = {
    plan: quick ? QUICK : FULL,
    scratch: makeScratch(),
    profileFolder: profile && resolve(profile),
    capacities: new Map(),
    histories: new Map(),
    postgres,
  };
  const chosen = Object.entries(MEASURES).filter(([name]) => only?.includes(name) ?? true);
  const [rows, omitted]: [Report["rows"], Report["omitted"]] = [[], []];
  const seconds = (): number => Math.round(performance.now() / SECOND);
  for (const [index, [measure, take]] of chosen.entries()) {
    const progress = (line: string): void =>
      console.error(`[${index + 1}/${chosen.length}, ${seconds()} s] ${measure}: ${line}`);
    try {
      rows.push(...(await take({ ...shared, progress })).map((row) => ({ measure, ...row })));
    } catch (error) {
      const status = error instanceof Skipped ? "skipped" : "failed";
      const reason = (error as Error).message;
      progress(`${status}. ${reason}`);
      omitted.push({ measure, status, reason });
    }
  }
  return { quick, machine: describeMachine(), seconds: seconds(), rows, omitted };
}

function makeFolder(option: string, folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`${option}: cannot make the folder ${folder} (${code}).`);
  }
}

/** The bots need no such care: each exits when its channel to this process closes. */
function makeScratch(): string {
  const scratch = mkdtempSync(join(tmpdir(), "tiletone-bench-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return scratch;
}

function describeMachine(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
  const memory = `${Math.round(totalmem() / GIBIBYTE)} GiB`;
  return `Node ${process.versions.node}, ${process.platform}, ${processor}, ${memory}.`;
}
