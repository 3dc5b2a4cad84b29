import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { benchCommand } from "../../bench/options.ts";
import { chart } from "../../bench/report/chart.ts";
import { atLeast, atMost, check, exactly, figure } from "../../bench/report/row.ts";
import { readSavedRuns } from "../../bench/report/saved-runs.ts";
import { summary, table } from "../../bench/report/table.ts";
import { childEnvironment } from "../../bench/rig/child.ts";

const REPORT = {
  quick: true,
  machine: "A & B",
  seconds: 7,
  rows: [
    {
      measure: "cpu",
      title: "CPU",
      unit: "µs",
      figures: [figure("Tiletone", 1300.4), figure("Bare bot", 650.2)],
      checks: [check("to bare", 2, "×", atMost(1.25))],
      notes: [],
    },
  ],
  omitted: [{ measure: "postgres", status: "skipped", reason: "No URL." }],
};

it("judges a figure by its target, and fails one that is missing", () => {
  const targets = [atMost(1), atLeast(1), exactly(1)];
  const verdicts = (value) => targets.map((target) => check("", value, "", target).met);
  expect(verdicts(1)).toEqual([true, true, true]);
  expect(verdicts(1.0001)).toEqual([false, true, false]);
  expect(verdicts(Number.NaN)).toEqual([false, false, false]);
});

it("prints a miss, a skipped measure and the label of a quick run", () => {
  const printed = table(REPORT);
  expect(printed).toContain("| CPU     | Tiletone: 1,300 µs | to bare: 2× | at most 1.25× | NO  |");
  expect(printed).toContain("- postgres: skipped. No URL.");
  expect(printed).toContain("0 of 1 targets met");
  expect(printed).toMatch(/^QUICK/);
  expect(table({ ...REPORT, quick: false })).not.toContain("QUICK");
});

const wait = (title, ms) => ({
  measure: "wait",
  title,
  unit: "ms",
  figures: [figure("median", 2)],
  checks: [check("longest", ms, "ms", atMost(50))],
  notes: ["A note."],
});

it("sums a run up for the docs: the headline targets first, one line each, and no notes", () => {
  const latency = {
    measure: "latency",
    title: "Click",
    unit: "ms",
    figures: [figure("Own median", 1), figure("Bare median", 2), figure("Own p99", 3)],
    checks: [check("median to bare", 0.5, "×", atMost(1)), check("p99 to bare", 1, "×", atMost(1))],
    notes: [],
  };
  const upgrade = { ...latency, measure: "upgrade", title: "Upgrade", checks: [] };
  const rows = [latency, upgrade, wait("Stats", 20), wait("Export", 53)];
  expect(summary({ ...REPORT, rows }).split("\n")).toEqual([
    "| Measure | Figures | Result | Target | Met |",
    "| --- | --- | --- | --- | --- |",
    "| Click | Own median: 1 ms; Bare median: 2 ms | median to bare: 0.5× | at most 1× | yes |",
    "|  | Own p99: 3 ms | p99 to bare: 1× | at most 1× | yes |",
    "| Export | median: 2 ms | longest: 53 ms | at most 50 ms | NO |",
    "",
    "QUICK SMOKE RUN: do not quote these figures. A & B 3 of 4 targets met, in 7 s. Not measured: postgres.",
    "",
    "### The other measures",
    "",
    "| Measure | Figures | Result | Target | Met |",
    "| --- | --- | --- | --- | --- |",
    "| Upgrade | Own median: 1 ms; Bare median: 2 ms; Own p99: 3 ms |  |  |  |",
    "| Stats | median: 2 ms | longest: 20 ms | at most 50 ms | yes |",
  ]);
});

it("joins saved runs in the order of the measures, and takes each from its last run", () => {
  const folder = mkdtempSync(join(tmpdir(), "tiletone-runs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const save = (name, run) => {
    writeFileSync(join(folder, name), JSON.stringify(run));
    return join(folder, name);
  };
  const endless = wait("Export", Number.POSITIVE_INFINITY);
  const files = [
    save("first", { ...REPORT, rows: [wait("Stats", 20), ...REPORT.rows] }),
    save("second", { ...REPORT, quick: false, rows: [endless], omitted: [] }),
  ];
  expect(readSavedRuns(files, ["cpu", "memory", "wait", "postgres"])).toEqual({
    quick: true,
    machine: "A & B",
    seconds: 14,
    rows: [...REPORT.rows, endless],
    omitted: [
      { measure: "memory", status: "skipped", reason: "None of the files has it." },
      ...REPORT.omitted,
    ],
  });
  expect(() => readSavedRuns([save("other", {})], [])).toThrow("other cannot be read as a run");
});

it("draws bars in proportion, and labels a quick run", () => {
  const svg = chart(REPORT);
  const [own, bare] = [...svg.matchAll(/<rect x.*? width="(\d+)"/g)].map(([, width]) => width);
  expect(own / bare).toBe(2);
  expect(svg).toMatch(/QUICK.*A &amp; B/);
});

it("keeps the operator's settings from a bot", () => {
  const parent = { PATH: "/bin", DISCORD_TOKEN: "real", DATABASE_URL: "real", PGHOST: "real" };
  const environment = childEnvironment(parent, { DISCORD_TOKEN: "local" });
  expect(environment).toEqual({ PATH: "/bin", DISCORD_TOKEN: "local" });
});

it("reads a list of measures, and names what is wrong with one", () => {
  const parse = (...args) =>
    benchCommand(["cpu", "memory"])
      .exitOverride()
      .configureOutput({ writeErr() {} })
      .action(() => {})
      .parse(args, { from: "user" })
      .opts();
  expect(parse("--only", "memory, cpu")).toEqual({ only: ["memory", "cpu"] });
  expect(() => parse("--only", "ram")).toThrow('"ram" is not one of cpu, memory');
  expect(() => parse("--only", "memory", "--profile", "out")).toThrow("needs the cpu measure");
  expect(() => parse("--from", "run.json", "--quick")).toThrow("cannot be used with");
});
