import { expect, it } from "vitest";
import { benchCommand } from "../../bench/options.ts";
import { chart } from "../../bench/report/chart.ts";
import { atLeast, atMost, check, exactly, figure } from "../../bench/report/row.ts";
import { table } from "../../bench/report/table.ts";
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
});
