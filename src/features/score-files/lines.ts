import { CsvError, parse } from "csv-parse/sync";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { HEADINGS } from "./write.ts";

const DELIMITERS = [",", ";", "\t"];
const NAME_THEN_SCORE = /^(.*\S)\s+(\S+)$/;
const QUOTED = /^"([^"]*)"$/;
const NUMBER_LIKE = /^-?[\d.,]+$/;
const FIELDS = ["name", "best", "latest", "played"] as const;
const COLUMNS: Record<keyof Fields, string[]> = {
  name: ["name", "player"],
  best: ["best", "best score", "score"],
  latest: ["latest", "latest score"],
  played: ["games played", "played", "games"],
};

/** The cells of one player's line, still as text. */
export type Fields = Record<(typeof FIELDS)[number], string>;

/** What is wrong with a line, counted from 1 as an editor does. */
export class LineFault extends Error {
  readonly text: Text;

  constructor(line: number, cause: Text) {
    super(cause.key);
    this.text = msg("scoreFile.line", { line, cause });
  }
}

interface Row {
  line: number;
  raw: string;
  cells: string[];
}

/** Hands each player's line to `read`, from a table with headings or from `name score` lines. */
export function mapLines<T>(text: string, read: (fields: Fields, line: number) => T): T[] {
  const rows = splitRows(text, DELIMITERS);
  const headings = rows.find(isHeadings);
  if (!headings) {
    const lines = rows.filter((row) => !isPlainHeading(row));
    return lines.map((row) => read(plainFields(row), row.line));
  }
  // Only the headings' own delimiter counts below them: the other two may stand in a name.
  const delimiters = DELIMITERS.filter((delimiter) => headings.raw.includes(delimiter));
  return splitRows(text, delimiters)
    .filter((row) => !isHeadings(row) && !isTitle(row, headings))
    .map((row) => read(tableFields(row, headings), row.line));
}

function splitRows(text: string, delimiter: string[]): Row[] {
  const rows: Row[] = [];
  let line = 1;
  try {
    parse(text.replace(/\r\n?/g, "\n"), {
      delimiter,
      raw: true,
      relax_column_count: true,
      relax_quotes: true,
      on_record(parsed, { lines }) {
        // The library's types do not know that `raw` wraps the record.
        const { raw, record } = parsed as unknown as { raw: string; record: string[] };
        const cells = record.map((cell) => cell.trim());
        if (cells.some(Boolean)) rows.push({ line, raw: raw.trim(), cells });
        line = lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new LineFault(line, msg("scoreFile.openQuote"));
  }
  return rows;
}

function columnOf(headings: Row, field: keyof Fields): number {
  return headings.cells.findIndex((cell) =>
    COLUMNS[field].includes(cell.toLowerCase().replace(/[\s_]+/g, " ")),
  );
}

function isHeadings(row: Row): boolean {
  return columnOf(row, "name") >= 0 && columnOf(row, "best") >= 0;
}

function isPlainHeading(row: Row): boolean {
  return isHeadings({ ...row, cells: row.raw.split(/\s+/) });
}

/** A row above the headings may still be a player's: sorting a sheet can move the headings down. */
function isTitle(row: Row, headings: Row): boolean {
  const numbers = (["best", "played"] as const).map((field) => cellOf(row, headings, field));
  return row.line < headings.line && !numbers.some((cell) => NUMBER_LIKE.test(cell));
}

function cellOf(row: Row, headings: Row, field: keyof Fields): string {
  return row.cells[columnOf(headings, field)] ?? "";
}

function tableFields(row: Row, headings: Row): Fields {
  if (row.cells.slice(headings.cells.length).some(Boolean)) {
    throw new LineFault(row.line, msg("scoreFile.extraCells"));
  }
  const cell = (field: keyof Fields): string => cellOf(row, headings, field);
  return { name: cell("name"), best: cell("best"), latest: cell("latest"), played: cell("played") };
}

function plainFields(row: Row): Fields {
  const headings = HEADINGS.join(", ");
  if (FIELDS.filter((field) => columnOf(row, field) >= 0).length > 1) {
    throw new LineFault(row.line, msg("scoreFile.missingColumn", { headings }));
  }
  const [name = "", best = "", ...more] = plainCells(row);
  if (more.length > 0) {
    throw new LineFault(row.line, msg("scoreFile.extraValues", { headings }));
  }
  return { name, best, latest: "", played: "" };
}

/** `Ann,7` is two cells, but the comma in `Lee, Ann 7` is part of a name. */
function plainCells({ cells, raw }: Row): string[] {
  const filled = cells.filter(Boolean);
  const last = filled.at(-1) ?? "";
  if (filled.length > 1 && !/\s/.test(last)) return filled;
  const whole = filled.length > 1 ? raw : last;
  const [, name = whole, score = ""] = NAME_THEN_SCORE.exec(whole) ?? [];
  return [name.replace(QUOTED, "$1"), score];
}
