import { stringify } from "csv-stringify/sync";
import type { FileEntry } from "../../../games/concentration/scores.ts";
import { chunks } from "../../../lib/chunks.ts";
import type { Upload } from "../../../ui/reply.ts";
import { guardName, HIGHEST_NUMBER, MAX_FILES, PLAYERS_A_FILE } from "./format.ts";

const HEADINGS = ["Name", "Best", "Latest", "Games played", "Key"];
const FILE_STEM = "concentration-scores";

export interface ScoreFiles {
  files: Upload[];
  /** How many players the files hold, and how many the table has. */
  count: number;
  total: number;
}

/** A task of the worker. Each batch is a list of `SavedLine` in JSON. */
export function writeScoreFiles(batches: readonly string[]): ScoreFiles {
  const lines = batches.flatMap((batch): SavedLine[] => JSON.parse(batch));
  const last = Number.MAX_SAFE_INTEGER;
  lines.sort((one, other) => (one.best ?? last) - (other.best ?? last) || one.at - other.at);
  const kept = lines.slice(0, MAX_FILES * PLAYERS_A_FILE);
  const files = chunks(kept, PLAYERS_A_FILE).map((part, index) => ({
    name: index === 0 ? `${FILE_STEM}.csv` : `${FILE_STEM}-${index + 1}.csv`,
    data: writeScores(part),
  }));
  return { files, count: kept.length, total: lines.length };
}

/**
 * The byte-order mark makes Excel read UTF-8. Names come first and are always quoted, so that a
 * spreadsheet which splits at semicolons cannot cut a formula out of the middle of one.
 */
export function writeScores(entries: readonly FileEntry[]): Buffer {
  const rows = entries.map(({ name, best, latest, played, key }) => [
    guardName(name),
    best,
    latest,
    // An imported count can be played on past what an import takes.
    Math.min(played, HIGHEST_NUMBER),
    key,
  ]);
  const options = { bom: true, quoted_string: true, record_delimiter: "windows" } as const;
  return Buffer.from(stringify([HEADINGS, ...rows], options));
}

/** A line as Save scores needs it. `at` is when its best was set. */
export interface SavedLine extends FileEntry {
  player: string;
  at: number;
}
