import { stringify } from "csv-stringify/sync";
import type { Entry } from "../../games/concentration/scores.ts";
import { guardName } from "./formula-guard.ts";

export const HEADINGS = ["Name", "Best", "Latest", "Games played"];

/**
 * The byte-order mark makes Excel read UTF-8. Names come first and are always quoted, so that a
 * spreadsheet which splits at semicolons cannot cut a formula out of the middle of one.
 */
export function writeScores(entries: readonly Entry[]): Buffer {
  const rows = entries.map(({ name, best, latest, played }) => [
    guardName(name),
    best,
    latest,
    played,
  ]);
  const options = { bom: true, quoted_string: true, record_delimiter: "windows" } as const;
  return Buffer.from(stringify([HEADINGS, ...rows], options));
}
