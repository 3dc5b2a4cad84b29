import { readFileSync } from "node:fs";
import { OperatorError } from "../../src/lib/operator-error.ts";
import type { Report } from "./row.ts";

/** Joins runs that `--json` printed. Each measure comes from the last file that has figures for it. */
export function readSavedRuns(files: readonly string[], measures: readonly string[]): Report {
  const runs = files.map(readRun);
  const rows = measures.flatMap(
    (name) =>
      runs
        .map((run) => run.rows.filter(({ measure }) => measure === name))
        .findLast((found) => found.length > 0) ?? [],
  );
  const omitted = measures
    .filter((name) => !rows.some(({ measure }) => measure === name))
    .map(
      (name) =>
        runs.flatMap((run) => run.omitted).findLast(({ measure }) => measure === name) ?? {
          measure: name,
          status: "skipped" as const,
          reason: "None of the files has it.",
        },
    );
  return {
    quick: runs.some(({ quick }) => quick),
    machine: [...new Set(runs.map(({ machine }) => machine))].join(" "),
    seconds: runs.reduce((sum, { seconds }) => sum + seconds, 0),
    rows,
    omitted,
  };
}

function readRun(file: string): Report {
  try {
    // JSON writes an endless time as null.
    const run = JSON.parse(readFileSync(file, "utf8"), (_, value) => value ?? Infinity);
    if (!Array.isArray(run.rows)) throw new Error("it has no rows");
    return run;
  } catch (error) {
    throw new OperatorError(
      `--from: ${file} cannot be read as a run (${(error as Error).message}). ` +
        "Save one with npm run --silent bench -- --json.",
    );
  }
}
