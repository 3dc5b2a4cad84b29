import { STANDARD } from "../../games/concentration/rules.ts";
import { type Entry, mergeEntries } from "../../games/concentration/scores.ts";
import { checkName, nameKey } from "../../lib/names.ts";
import { plain } from "../../ui/text.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { unguardName } from "./formula-guard.ts";
import { type Fields, LineFault, mapLines } from "./lines.ts";

const LOWEST_SCORE = STANDARD.pairs;
const HIGHEST_NUMBER = 999_999;
const MAX_QUOTED = 30;
// A formatted cell is saved as 7.00 or 7,00. Three zeros could be thousands, so they are refused.
const WHOLE_NUMBER = /^(-?\d+)(?:[.,]00?)?$/;
const TOTALS_LABEL = /^(?:(?:grand )?total|sum)/i;

export type Reading = { entries: Entry[] } | { fault: Text };

/** Every player of a scores file, each once, or the first thing wrong with it. */
export function readScores(bytes: Uint8Array): Reading {
  const text = decode(bytes);
  if (text === undefined) {
    return { fault: msg("scoreFile.notUtf8") };
  }
  try {
    const rows = mapLines(text, (fields, line) => ({ entry: readEntry(fields, line), line }));
    refuseTotals(rows);
    const entries = eachNameOnce(rows.map(({ entry }) => entry));
    return entries.length > 0 ? { entries } : { fault: msg("scoreFile.empty") };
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

function readEntry(fields: Fields, line: number): Entry {
  const checked = checkName(unguardName(fields.name));
  if ("fault" in checked) throw new LineFault(line, msg("scoreFile.badName", checked));
  const best = readNumber(fields.best, "best", LOWEST_SCORE, line);
  const latest = readNumber(fields.latest, "latest", LOWEST_SCORE, line);
  const played = readNumber(fields.played, "played", 0, line);
  if (best === null && latest === null && played === null) {
    throw new LineFault(line, msg("scoreFile.noScore", { name: quote(checked.name) }));
  }
  // A bare score stands for one game.
  if (played === null) return { name: checked.name, best, latest: latest ?? best, played: 1 };
  return { name: checked.name, best, latest, played };
}

function readNumber(
  cell: string,
  field: keyof Fields,
  lowest: number,
  line: number,
): number | null {
  if (cell === "") return null;
  const value = Number(WHOLE_NUMBER.exec(cell.normalize("NFKC"))?.[1]);
  if (value >= lowest && value <= HIGHEST_NUMBER) return value;
  const fault = Number.isNaN(value) ? "notNumber" : value < lowest ? "low" : "high";
  const values = { field, cell: quote(cell), fault, lowest, highest: HIGHEST_NUMBER };
  throw new LineFault(line, msg("scoreFile.badNumber", values));
}

function quote(cell: string): string {
  const characters = Array.from(cell);
  const shown = characters.slice(0, MAX_QUOTED).join("");
  return `${plain(shown)}${characters.length > MAX_QUOTED ? "…" : ""}`;
}

/** A player may be called Total, so the score must also be the sum of several others. */
function refuseTotals(rows: { entry: Entry; line: number }[]): void {
  const scores = rows.flatMap(({ entry }) => entry.best ?? []);
  const half = scores.reduce((sum, score) => sum + score, 0) / 2;
  const totals = rows.find(({ entry }) => entry.best === half && TOTALS_LABEL.test(entry.name));
  if (!totals || scores.length <= 2) return;
  throw new LineFault(totals.line, msg("scoreFile.totals", { name: quote(totals.entry.name) }));
}

function eachNameOnce(entries: Entry[]): Entry[] {
  const byName = new Map<string, Entry>();
  for (const entry of entries) {
    const key = nameKey(entry.name);
    const earlier = byName.get(key);
    byName.set(key, earlier ? mergeEntries(earlier, entry) : entry);
  }
  return [...byName.values()];
}
