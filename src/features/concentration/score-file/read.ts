import { type FileEntry, GUEST_KEY, mergeEntries } from "../../../games/concentration/scores.ts";
import { chunks, sum } from "../../../lib/collections.ts";
import { checkName, nameKey } from "../../../lib/names.ts";
import { msg, type Text } from "../../../ui/translator.ts";
import {
  HIGHEST_NUMBER,
  LOWEST_SCORE,
  MAX_FILLED_LINES,
  MAX_LINE_LENGTH,
  MAX_LINES,
  unguardName,
} from "./format.ts";
import {
  type Columns,
  excerpt,
  LineFault,
  type Row,
  readLines,
  readTable,
  unwrapRows,
} from "./rows.ts";

// A formatted cell is saved as 7.00 or 7,00. Three zeros could be thousands, so they are refused.
const WHOLE_NUMBER = /^(-?\d+)(?:[.,]00?)?$/;
/** How spreadsheets and their users label a row of totals, in the languages that the bot speaks. */
const TOTALS_LABEL = new RegExp(
  `^(?:${[
    "(?:grand |sub)?total(?:s|e|es)?(?: g[eé]n[eé]ral| geral| complessivo)?|(?:eind)?totaal|sum",
    "(?:gesamt)?(?:summe|ergebnis)|gesamt|insgesamt|som(?:a|ma|me)?|suma(?: końcowa)?|razem",
    "(?:genel )?toplam|tổng(?: cộng)?|(?:общий )?итого?|всего|сумм?а|разом|[ув]сього",
    "(?:загальний )?підсумок|[合総总總小集][計计]|합계|총계|총합계|요약",
  ].join("|")})[\\s:：]*$`,
  "iu",
);
/** A last score that is the sum of so many others is no coincidence, whatever its label. */
const SCORES_IN_A_SURE_TOTAL = 5;
const KEY = /^k[0-9a-f]{16}$/;
/** A longer cell is wrong whatever else it holds, and normalising all of it could take minutes. */
const CELL_LENGTH_READ = 500;

interface Refusal {
  fault: Text;
}

/** A file of plain lines has no `columns`. */
export interface Reading {
  entries: FileEntry[];
  columns?: Columns;
}

/** The entries as lists in JSON, because text crosses from the worker far faster than objects. */
export interface BatchedReading {
  batches: string[];
  count: number;
  columns?: Columns;
}

/** A task of the worker. */
export function readScoreFile(bytes: Uint8Array, batchSize: number): BatchedReading | Refusal {
  const reading = readScores(bytes);
  if ("fault" in reading) return reading;
  const { entries, columns } = reading;
  const batches = chunks(entries, batchSize).map((batch) => JSON.stringify(batch));
  return { batches, count: entries.length, columns };
}

/** Every player of a scores file, each once, or the first thing wrong with it. */
export function readScores(bytes: Uint8Array): Reading | Refusal {
  const text = decode(bytes);
  if (text === undefined || text.includes("\0")) return { fault: msg("scoreFile.notUtf8") };
  const lines = text.trimEnd().split(/\r*\n|\r/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) return { fault: msg("scoreFile.tooLong", { limit: MAX_LINES }) };
  if (lines.filter(Boolean).length > MAX_FILLED_LINES)
    return { fault: msg("scoreFile.tooLong", { limit: MAX_FILLED_LINES }) };
  const overlong = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (overlong >= 0)
    return {
      fault: new LineFault(overlong + 1, msg("scoreFile.overlong", { limit: MAX_LINE_LENGTH }))
        .text,
    };
  try {
    const { rows, columns } = readTable(unwrapRows(lines)) ?? { rows: readLines(lines) };
    if (rows.length === 0) return { fault: msg("scoreFile.empty") };
    const entries = rows.map(readEntry);
    refuseTotals(rows, entries);
    return { entries: eachPlayerOnce(entries), columns };
  } catch (error) {
    if (error instanceof LineFault) return { fault: error.text };
    throw error;
  }
}

function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function readEntry(row: Row): FileEntry {
  const checked = checkName(unguardName(row.name.slice(0, CELL_LENGTH_READ)));
  if ("fault" in checked) throw new LineFault(row.line, msg("scoreFile.badName", checked));
  const { name } = checked;
  const key = readKey(row.key);
  const best = readNumber(row, "best", LOWEST_SCORE);
  const latest = readNumber(row, "latest", LOWEST_SCORE);
  const played = readNumber(row, "played", 0);
  if (best === null && latest === null && played === null)
    throw new LineFault(row.line, msg("scoreFile.noScore", { name: excerpt(name) }));
  // A bare score stands for one game.
  if (played === null) return { name, best, latest: latest ?? best, played: 1, key };
  return { name, best, latest, played, key };
}

function readKey(cell: string): string | undefined {
  if (cell === "") return undefined;
  const key = cell.toLowerCase();
  return KEY.test(key) ? key : GUEST_KEY;
}

function readNumber(row: Row, field: "best" | "latest" | "played", lowest: number): number | null {
  const cell = row[field].slice(0, CELL_LENGTH_READ);
  if (cell === "") return null;
  const value = Number(WHOLE_NUMBER.exec(cell.normalize("NFKC"))?.[1]);
  if (value >= lowest && value <= HIGHEST_NUMBER) return value;
  const fault = Number.isNaN(value) ? "notNumber" : value < lowest ? "low" : "high";
  const values = { field, cell: excerpt(cell), fault, lowest, highest: HIGHEST_NUMBER };
  throw new LineFault(row.line, msg("scoreFile.badNumber", values));
}

/** A player may be called Total, so one of the row's numbers must also be the sum of several others. */
function refuseTotals(rows: Row[], entries: FileEntry[]): void {
  const hasKeys = rows.some(({ key }) => key !== "");
  for (const field of ["best", "latest", "played"] as const) {
    const numbers = rows.map((row, index) =>
      row[field] === "" ? 0 : (entries[index]?.[field] ?? 0),
    );
    const others = numbers.filter(Boolean).length - 1;
    const half = sum(numbers) / 2;
    const isSure = (index: number): boolean =>
      field === "best" && index === rows.length - 1 && others >= SCORES_IN_A_SURE_TOTAL;
    const totals = rows.find(
      (row, index) =>
        others > 1 &&
        numbers[index] === half &&
        (hasKeys ? row.key === "" : !row.quoted) &&
        (TOTALS_LABEL.test(row.name) || isSure(index)),
    );
    if (totals)
      throw new LineFault(totals.line, msg("scoreFile.totals", { name: excerpt(totals.name) }));
  }
}

/** A guest and an account may have the same name, so the key tells lines apart too. */
function eachPlayerOnce(entries: FileEntry[]): FileEntry[] {
  const players = new Map<string, FileEntry>();
  for (const entry of entries) {
    const who = `${entry.key}:${nameKey(entry.name)}`;
    const earlier = players.get(who);
    players.set(who, earlier ? { ...earlier, ...mergeEntries(earlier, entry) } : entry);
  }
  return [...players.values()];
}
