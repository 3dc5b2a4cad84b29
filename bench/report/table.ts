import { amount, type Check, type Figure, heading, type Report, type Row } from "./row.ts";

const COLUMNS = ["Measure", "Figures", "Result", "Target", "Met"];
/** The docs open with these measures, and with the worst row of `wait`. */
const HEADLINE_MEASURES = ["latency", "cpu", "capacity", "memory", "small-host"];

/** Everything that a run found, with its columns lined up for a terminal. */
export function table(report: Report): string {
  const lines = [COLUMNS, ...report.rows.flatMap(listFigureLines)];
  const widths = COLUMNS.map((_, column) =>
    Math.max(...lines.map((cells) => cells[column]?.length ?? 0)),
  );
  const rule = widths.map((width) => "-".repeat(width));
  const printed = lines
    .toSpliced(1, 0, rule)
    .map((cells) => printLine(widths.map((width, column) => (cells[column] ?? "").padEnd(width))));
  const notes = [
    ...report.rows.flatMap(({ measure, notes }) => notes.map((note) => `- ${measure}: ${note}`)),
    ...report.omitted.map(({ measure, status, reason }) => `- ${measure}: ${status}. ${reason}`),
  ];
  const parts = [heading(report), printed.join("\n"), notes.join("\n"), tally(report)];
  return parts.filter(Boolean).join("\n\n");
}

/** For the docs: the headline targets, and then the others. Each has one line, and there are no notes. */
export function summary(report: Report): string {
  const { rows, omitted } = report;
  const waits = rows.filter(({ measure }) => measure === "wait");
  const longest = (row: Row): number => row.checks[0]?.value ?? 0;
  const headlines = [
    ...rows.filter(({ measure }) => HEADLINE_MEASURES.includes(measure)),
    ...waits.toSorted((one, other) => longest(other) - longest(one)).slice(0, 1),
  ];
  const others = rows.filter((row) => !headlines.includes(row));
  const missing = omitted.map(({ measure }) => measure).join(", ");
  return [
    printTargets(headlines),
    `${heading(report)} ${tally(report)}${missing && ` Not measured: ${missing}.`}`,
    others.length > 0 && `### The other measures\n\n${printTargets(others)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const printLine = (cells: string[]): string => `| ${cells.join(" | ")} |`;

function printTargets(rows: Row[]): string {
  if (rows.length === 0) return "";
  const lines = [COLUMNS, COLUMNS.map(() => "---"), ...rows.flatMap(listTargetLines)];
  return lines.map(printLine).join("\n");
}

function listFigureLines({ title, unit, figures, checks }: Row): string[][] {
  return Array.from({ length: Math.max(figures.length, checks.length) }, (_, index) => {
    const figure = figures[index];
    return [
      index === 0 ? title : "",
      figure ? describeFigure(figure, unit) : "",
      ...describeCheck(checks[index]),
    ];
  });
}

/** A figure goes beside the first check that starts with one of its words, such as "p99", or else on the first line. */
function listTargetLines({ title, unit, figures, checks }: Row): string[][] {
  const findLine = ({ label }: Figure): number => {
    const words = label.split(/\W+/);
    const line = checks.findIndex((check) => words.includes(check.label.split(" ")[0] ?? ""));
    return Math.max(0, line);
  };
  return Array.from({ length: Math.max(1, checks.length) }, (_, line) => [
    line === 0 ? title : "",
    figures
      .filter((figure) => findLine(figure) === line)
      .map((figure) => describeFigure(figure, unit))
      .join("; "),
    ...describeCheck(checks[line]),
  ]);
}

const describeFigure = ({ label, value }: Figure, unit: string): string =>
  `${label}: ${amount(value, unit)}`;

function describeCheck(check?: Check): [result: string, target: string, met: string] {
  const result = check ? describeFigure(check, check.unit) : "";
  if (!check?.target) return [result, "", ""];
  const { target, unit, met } = check;
  return [result, `${target.bound} ${amount(target.limit, unit)}`, met ? "yes" : "NO"];
}

function tally({ rows, omitted, seconds }: Report): string {
  const targets = rows.flatMap(({ checks }) => checks).filter(({ target }) => target);
  const met = targets.filter((check) => check.met).length;
  const failed = omitted.filter(({ status }) => status === "failed").map(({ measure }) => measure);
  const failures = failed.length > 0 ? ` Failed to run: ${failed.join(", ")}.` : "";
  return `${met} of ${targets.length} targets met, in ${seconds} s.${failures}`;
}
