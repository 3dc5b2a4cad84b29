import { amount, type Check, heading, type Report, type Row } from "./row.ts";

const COLUMNS = ["Measure", "Figures", "Result", "Target", "Met"];

/** Markdown with its columns lined up, so that it suits a terminal and the docs alike. */
export function table(report: Report): string {
  const lines = [COLUMNS, ...report.rows.flatMap(linesOf)];
  const widths = COLUMNS.map((_, column) =>
    Math.max(...lines.map((cells) => cells[column]?.length ?? 0)),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const print = (cells: string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? "").padEnd(width)).join(" | ")} |`;
  const notes = [
    ...report.rows.flatMap(({ measure, notes }) => notes.map((note) => `- ${measure}: ${note}`)),
    ...report.omitted.map(({ measure, status, reason }) => `- ${measure}: ${status}. ${reason}`),
  ];
  const parts = [heading(report), lines.map(print).join("\n"), notes.join("\n"), tally(report)];
  return parts.filter(Boolean).join("\n\n");
}

function linesOf({ title, unit, figures, checks }: Row): string[][] {
  return Array.from({ length: Math.max(figures.length, checks.length) }, (_, index) => {
    const [figure, check] = [figures[index], checks[index]];
    return [
      index === 0 ? title : "",
      figure ? `${figure.label}: ${amount(figure.value, unit)}` : "",
      ...(check ? cellsOf(check) : []),
    ];
  });
}

function cellsOf({ label, value, unit, target, met }: Check): string[] {
  const result = `${label}: ${amount(value, unit)}`;
  if (!target) return [result];
  return [result, `${target.bound} ${amount(target.limit, unit)}`, met ? "yes" : "NO"];
}

function tally({ rows, omitted, seconds }: Report): string {
  const targets = rows.flatMap(({ checks }) => checks).filter(({ target }) => target);
  const met = targets.filter((check) => check.met).length;
  const failed = omitted.filter(({ status }) => status === "failed").map(({ measure }) => measure);
  const failures = failed.length > 0 ? ` Failed to run: ${failed.join(", ")}.` : "";
  return `${met} of ${targets.length} targets met, in ${seconds} s.${failures}`;
}
