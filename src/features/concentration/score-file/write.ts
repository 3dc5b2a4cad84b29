// A large table fits a small host only if it is held once. So the bot keeps each line as text, and
// sends the worker only what the lines are sorted by.

import { setImmediate as nextTurn } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import type { FileEntry } from "../../../games/concentration/scores.ts";
import type { Upload } from "../../../ui/reply.ts";
import { guardName, HIGHEST_NUMBER, MAX_FILES, PLAYERS_A_FILE } from "./format.ts";

const HEADINGS = ["Name", "Best", "Latest", "Games played", "Key"];
const FILE_STEM = "concentration-scores";
/** It makes Excel read UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";
const LINE_END = "\r\n";

/** A line as Save scores reads it. `at` is when its best was set. */
export interface SavedLine extends FileEntry {
  player: string;
  at: number;
}

type SortKey = [best: number | null, at: number];

export const toSortKey = ({ best, at }: SavedLine): SortKey => [best, at];

/**
 * A task of the worker. Each batch is a list of sort keys in JSON. It returns the numbers of the
 * lines that one message's files can hold, the best first.
 */
export function sortScoreLines(batches: readonly Buffer[]): Uint32Array {
  const keys = batches.flatMap((batch): SortKey[] => JSON.parse(batch.toString()));
  const last = Number.MAX_SAFE_INTEGER;
  const compare = (one: SortKey, other: SortKey): number =>
    (one[0] ?? last) - (other[0] ?? last) || one[1] - other[1];
  return Uint32Array.from(keys.keys())
    .sort((one, other) => compare(keys[one] as SortKey, keys[other] as SortKey))
    .slice(0, MAX_FILES * PLAYERS_A_FILE);
}

/**
 * Names come first and are always quoted, so that a spreadsheet which splits at semicolons cannot
 * cut a formula out of the middle of one.
 */
export function writeLines(entries: readonly FileEntry[]): string[] {
  return formatRows(
    entries.map(({ name, best, latest, played, key }) => [
      guardName(name),
      best,
      latest,
      // An imported count can be played on past what an import takes.
      Math.min(played, HIGHEST_NUMBER),
      key,
    ]),
  );
}

/** No name holds a line break, so each row is one line. */
const formatRows = (rows: unknown[][]): string[] =>
  stringify(rows, { quoted_string: true, record_delimiter: LINE_END }).split(LINE_END, rows.length);

export const joinLines = (lines: readonly string[]): Buffer =>
  Buffer.from(BYTE_ORDER_MARK + [...formatRows([HEADINGS]), ...lines, ""].join(LINE_END));

/** Clicks are answered between the files. */
export async function writeScoreFiles(
  lines: readonly string[],
  order: Uint32Array,
): Promise<Upload[]> {
  const files: Upload[] = [];
  for (let first = 0; first < order.length; first += PLAYERS_A_FILE) {
    await nextTurn();
    const numbers = order.subarray(first, first + PLAYERS_A_FILE);
    files.push({
      name: first === 0 ? `${FILE_STEM}.csv` : `${FILE_STEM}-${files.length + 1}.csv`,
      data: joinLines(Array.from(numbers, (number) => lines[number] as string)),
    });
  }
  return files;
}
