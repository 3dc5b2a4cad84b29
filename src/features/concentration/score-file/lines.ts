import { msg } from "../../../ui/translator.ts";
import { headingsAdvice, isHeading } from "./format.ts";
import { LineFault, type Row } from "./table.ts";

/** Far more than a name and a score need. It keeps the patterns below quick. */
const MAX_PLAIN_LINE = 300;
const FILLED = /[^\s,;]/;
const EMPTY_CELLS = /^[\s,;]+|[\s,;]+$/g;
/** "1. ", "2) ", "#3 " or a bullet, where a name and a score still follow. */
const LIST_MARK = /^(?:#?\d+[.)]|#\d+|[-*•])\s+(?=.*[^\s,;:=][\s,;:=]+[^\s,;:=])/;
const NAME_THEN_SCORE = /^(.+?)(\s*[,;:=][\s,;]*|\s+[-–—]\s+|\s+)([^\s,;:=]+)$/;
const SCORE_THEN_NAME = /^(\d+)\s*[,;\t]\s*(.*\P{N})$/u;
const DELIMITER = /[,;\t]/;
const ENDS_IN_SCORES = /(?:[,;\t]\s*|\s\d+\s+)\d+$/;
const QUOTED = /^"((?:[^"]|"")*)"$/;

/** The players of a file without a table's headings: a name and one score on each line. */
export function readLines(lines: readonly string[]): Row[] {
  const rows: Row[] = [];
  for (const [index, whole] of lines.entries()) {
    if (!FILLED.test(whole)) continue;
    const line = index + 1;
    if (whole.length > MAX_PLAIN_LINE) throw unreadable(line, "tooMuch");
    const text = whole.replace(EMPTY_CELLS, "");
    if (areHeadings(text)) continue;
    const words = text.split(/[\s,;|]+/);
    const mayBeHeadings = rows.length === 0 || words.some((word) => isHeading(word));
    if (mayBeHeadings && !/\p{N}/u.test(text)) throw unreadable(line, "noScore");
    rows.push({ line, ...nameAndScore(text, line), latest: "", played: "", key: "" });
  }
  return rows;
}

function unreadable(line: number, fault: "tooMuch" | "noScore"): LineFault {
  return new LineFault(line, msg("scoreFile.unreadable", { fault, advice: headingsAdvice() }));
}

function areHeadings(text: string): boolean {
  const words = text.split(/\s+/);
  return words.some(
    (_, count) =>
      isHeading(words.slice(0, count).join(" "), "name") &&
      isHeading(words.slice(count).join(" "), "best"),
  );
}

function nameAndScore(text: string, line: number): Pick<Row, "name" | "best" | "quoted"> {
  const [name, separator, score] = partsOf(text.replace(LIST_MARK, ""));
  const best = unquote(score) ?? score;
  const inQuotes = unquote(name);
  if (inQuotes !== undefined) return { name: inQuotes, best, quoted: true };
  if (name.lastIndexOf('"') === 0) throw new LineFault(line, msg("scoreFile.openQuote"));
  // The comma in `Lee, Ann 7` is part of a name, but `1,Ann,7` and `Ann 6 9 14` are columns.
  if ((DELIMITER.test(separator) && DELIMITER.test(name)) || ENDS_IN_SCORES.test(name))
    throw unreadable(line, "tooMuch");
  return { name, best, quoted: false };
}

function partsOf(text: string): [name: string, separator: string, score: string] {
  const [, first, second] = SCORE_THEN_NAME.exec(text) ?? [];
  if (first && second && !/"\d+"$/.test(text)) return [second, ",", first];
  const [, name = text, separator = "", score = ""] = NAME_THEN_SCORE.exec(text) ?? [];
  return [name, separator, score];
}

const unquote = (cell: string): string | undefined => QUOTED.exec(cell)?.[1]?.replaceAll('""', '"');
