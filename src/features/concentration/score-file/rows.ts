import { CsvError, parse } from "csv-parse/sync";
import { plain } from "../../../ui/text.ts";
import { msg, type Text } from "../../../ui/translator.ts";
import { FIELDS, type Field, findColumns, headingsAdvice, isHeading } from "./format.ts";

const MAX_QUOTED = 30;

/** One player's line, still as text. Lines are counted from 1, as an editor does. */
export interface Row extends Record<Field, string> {
  line: number;
  /** Save scores writes every name in quotation marks, and a spreadsheet's totals have none. */
  quoted: boolean;
}

/** How a table was understood, for the manager to check. Headings are ready to show. */
export interface Columns {
  used: { field: Field; heading: string }[];
  ignored: string[];
  titleLines: number;
}

export class LineFault extends Error {
  readonly text: Text;

  constructor(line: number, cause: Text) {
    super(cause.key);
    this.text = msg("scoreFile.line", { line, cause });
  }
}

/** The start of a cell, safe to show in a message. */
export function excerpt(cell: string): string {
  const characters = Array.from(cell.slice(0, 2 * MAX_QUOTED + 1));
  const shown = plain(characters.slice(0, MAX_QUOTED).join(""));
  return characters.length > MAX_QUOTED ? `${shown}…` : shown;
}

const DELIMITERS = [",", ";", "\t", "，", "；"];
const QUOTED = /^"((?:[^"]|"")*)"$/;
const EMPTY_LAST_CELLS = /(?<!;);+$/;
const NUMBER_LIKE = /^-?[\d.,]+$/;
/** One more than a preview names, so that it can tell when there are others. */
const IGNORED_KEPT = 4;

interface Cells {
  line: number;
  cells: string[];
  quoted: boolean;
}

export const unquote = (cell: string): string | undefined =>
  QUOTED.exec(cell)?.[1]?.replaceAll('""', '"');

/**
 * A spreadsheet that splits at semicolons opens a file with commas as a single column, and saves
 * each line as one cell. This gives back the lines of such a file, and any other as it is.
 */
export function unwrapRows(lines: readonly string[]): readonly string[] {
  const unwrap = (line: string): string => {
    const cell = line.replace(EMPTY_LAST_CELLS, "");
    return unquote(cell) ?? cell;
  };
  const headings = lines.find((line) => areHeadings(unwrap(line).split(",")));
  if (headings === undefined || unwrap(headings) === headings) return lines;
  const [first = "", ...others] = unwrap(headings).split(",");
  // The first cell has lost its quotation marks, so a name there may hold bare commas.
  return lines.map(unwrap).map((line) => {
    const cells = line.split(",");
    if (!isHeading(first, "name") || cells.length <= others.length) return line;
    const name = cells.splice(0, cells.length - others.length).join(",");
    return [`"${(unquote(name) ?? name).replaceAll('"', '""')}"`, ...cells].join(",");
  });
}

/** The players' rows of a table, or nothing if no line holds headings for a name and a score. */
export function readTable(lines: readonly string[]): { rows: Row[]; columns: Columns } | undefined {
  const delimiter = findDelimiter(lines);
  const records = delimiter === undefined ? [] : split(lines.join("\n"), delimiter);
  const headings = records.find(({ cells }) => areHeadings(cells));
  if (!headings) return undefined;

  const places = placesIn(headings);
  const rows: Row[] = [];
  let titleLines = 0;
  for (const { line, cells, quoted } of records) {
    const [name = "", best = "", latest = "", played = "", key = ""] = FIELDS.map(
      (field) => cells[places.get(field) ?? -1],
    );
    if (isHeading(name, "name") && isHeading(best, "best")) continue;
    // A row above the headings may still be a player's: sorting a sheet can move the headings down.
    if (line < headings.line && !NUMBER_LIKE.test(best) && !NUMBER_LIKE.test(played)) {
      titleLines++;
      continue;
    }
    if (cells.slice(headings.cells.length).some(Boolean))
      throw new LineFault(line, msg("scoreFile.extraCells"));
    rows.push({ line, quoted, name, best, latest, played, key });
  }
  return { rows, columns: { ...describe(headings.cells, places), titleLines } };
}

function areHeadings(cells: readonly string[]): boolean {
  return (["name", "best"] as const).every((field) => cells.some((it) => isHeading(it, field)));
}

/** Only the headings' own delimiter counts below them: the other two may stand in a name. */
function findDelimiter(lines: readonly string[]): string | undefined {
  for (const line of lines) {
    const delimiter = DELIMITERS.find((it) => line.includes(it) && areHeadings(line.split(it)));
    if (delimiter) return delimiter;
  }
  return undefined;
}

function split(text: string, delimiter: string): Cells[] {
  const records: Cells[] = [];
  let next = 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      raw: true,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      on_record(parsed, { lines }) {
        // The library's types do not know that `raw` wraps the record.
        const { raw, record } = parsed as unknown as { raw: string; record: string[] };
        const cells = record.map((cell) => cell.trim());
        const quoted = raw.trimStart().startsWith('"');
        if (cells.some(Boolean)) records.push({ line: filledLineFrom(next, raw), cells, quoted });
        next = lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new LineFault(filledLineFrom(next, String(error.raw)), msg("scoreFile.openQuote"));
  }
  return records;
}

/** A record's raw text starts with the empty lines that were skipped before it. */
function filledLineFrom(line: number, raw: string): number {
  return line + raw.slice(0, raw.length - raw.trimStart().length).split("\n").length - 1;
}

function placesIn({ line, cells }: Cells): Map<Field, number> {
  const places = new Map<Field, number>();
  for (const field of FIELDS) {
    const [column, rival] = findColumns(cells, field);
    if (column === undefined) continue;
    if (rival !== undefined) {
      const [one, other] = [excerpt(cells[column] ?? ""), excerpt(cells[rival] ?? "")];
      throw new LineFault(line, msg("scoreFile.twoColumns", { one, other }));
    }
    places.set(field, column);
  }
  return places;
}

function describe(cells: string[], places: Map<Field, number>): Omit<Columns, "titleLines"> {
  const taken = new Set(places.values());
  const ignored = cells.filter((cell, column) => cell !== "" && !taken.has(column));
  return {
    used: [...places].map(([field, column]) => ({ field, heading: excerpt(cells[column] ?? "") })),
    ignored: ignored.slice(0, IGNORED_KEPT).map(excerpt),
  };
}

/** Far more than a name and a score need. It keeps the patterns below quick. */
const MAX_PLAIN_LINE = 300;
const FILLED = /[^\s,;，；]/;
const EMPTY_CELLS = /^[\s,;，；]+|[\s,;，；]+$/g;
/** "1. ", "2) ", "#3 " or a bullet, where a name and a score still follow. */
const LIST_MARK = /^(?:#?\d+[.)]|#\d+|[-*•])\s+(?=.*[^\s,;:=，；：][\s,;:=，；：]+[^\s,;:=，；：])/;
const NAME_THEN_SCORE = /^(.+?)(\s*[,;:=，；：][\s,;，；]*|\s+[-–—]\s+|\s+)([^\s,;:=，；：]+)$/;
const SCORE_THEN_NAME = /^(\d+)\s*[,;\t，；]\s*(.*\P{N})$/u;
const DELIMITER = /[,;\t，；]/;
const ENDS_IN_SCORES = /(?:[,;\t，；]\s*|\s\d+\s+)\d+$/;

/** The players of a file without a table's headings: a name and one score on each line. */
export function readLines(lines: readonly string[]): Row[] {
  const rows: Row[] = [];
  for (const [index, whole] of lines.entries()) {
    if (!FILLED.test(whole)) continue;
    const line = index + 1;
    if (whole.length > MAX_PLAIN_LINE) throw unreadable(line, "tooMuch");
    const text = whole.replace(EMPTY_CELLS, "");
    if (isHeadingLine(text)) continue;
    const words = text.split(/[\s,;，；|]+/);
    const mayBeHeadings = rows.length === 0 || words.some((word) => isHeading(word));
    if (mayBeHeadings && !/\p{N}/u.test(text)) throw unreadable(line, "noScore");
    rows.push({ line, ...nameAndScore(text, line), latest: "", played: "", key: "" });
  }
  return rows;
}

function unreadable(line: number, fault: "tooMuch" | "noScore"): LineFault {
  return new LineFault(line, msg("scoreFile.unreadable", { fault, advice: headingsAdvice() }));
}

function isHeadingLine(text: string): boolean {
  const words = text.split(/[\s：]+/);
  return words.some(
    (_, count) =>
      isHeading(words.slice(0, count).join(" "), "name") &&
      isHeading(words.slice(count).join(" "), "best"),
  );
}

function nameAndScore(text: string, line: number): Pick<Row, "name" | "best" | "quoted"> {
  const [name, separator, score] = splitLine(text.replace(LIST_MARK, ""));
  const best = unquote(score) ?? score;
  const inQuotes = unquote(name);
  if (inQuotes !== undefined) return { name: inQuotes, best, quoted: true };
  if (name.lastIndexOf('"') === 0) throw new LineFault(line, msg("scoreFile.openQuote"));
  // The comma in `Lee, Ann 7` is part of a name, but `1,Ann,7` and `Ann 6 9 14` are columns.
  if ((DELIMITER.test(separator) && DELIMITER.test(name)) || ENDS_IN_SCORES.test(name))
    throw unreadable(line, "tooMuch");
  return { name, best, quoted: false };
}

function splitLine(text: string): [name: string, separator: string, score: string] {
  const [, first, second] = SCORE_THEN_NAME.exec(text) ?? [];
  if (first && second && !/"\d+"$/.test(text)) return [second, ",", first];
  const [, name = text, separator = "", score = ""] = NAME_THEN_SCORE.exec(text) ?? [];
  return [name, separator, score];
}
