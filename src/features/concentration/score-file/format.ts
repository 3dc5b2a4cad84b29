import { STANDARD } from "../../../games/concentration/rules.ts";
import { msg, type Text } from "../../../ui/translator.ts";

/** Even with the longest names and numbers, so many players make a file within `MAX_FILE_BYTES`. */
export const PLAYERS_A_FILE = 25_000;
/** The most that Discord lets a bot, or a member who does not pay, upload. */
export const MAX_FILE_BYTES = 10 * 1024 * 1024;
/** Discord's limit on the files of one message. */
export const MAX_FILES = 10;
export const MAX_LINES = 100_000;
/** Lines that are not empty. Many more could outlast the worker's time limit on a busy machine. */
export const MAX_FILLED_LINES = 30_000;
/** Enough for a spreadsheet that writes out all of its 16,384 columns. */
export const MAX_LINE_LENGTH = 250_000;
export const LOWEST_SCORE = STANDARD.sets;
export const HIGHEST_NUMBER = 999_999;

// A spreadsheet runs a cell that starts like a formula, and rewrites one like 007 or 1/2. An
// apostrophe stops both. A name with its own apostrophe there gets a second, so it comes back whole.
const AT_RISK = /^'*(?:[=+\-@＝＋－＠]|\d\P{L}*$)/u;

export function guardName(name: string): string {
  return AT_RISK.test(name) ? `'${name}` : name;
}

export function unguardName(cell: string): string {
  return cell.startsWith("'") && AT_RISK.test(cell) ? cell.slice(1) : cell;
}

/** The headings of each field. A later group counts only in a table that has none of an earlier one. */
export const FIELDS = ["name", "best", "latest", "played", "key"] as const;

const HEADINGS: Record<Field, string[][]> = {
  name: [["Name", "Player name"], ["Username", "Nickname"], ["Player"]],
  best: [
    ["Best", "Best score"],
    ["Score", "Attempts", "Tries"],
  ],
  latest: [["Latest", "Latest score"]],
  played: [["Games played", "Played", "Games"]],
  key: [["Key"]],
};

/** Equal for headings that differ only in case, spacing and punctuation. */
const simplify = (cell: string): string => cell.toLowerCase().replace(/[\s_"*:.-]/g, "");

const MEANINGS = new Map(
  Object.entries(HEADINGS).flatMap(([field, groups]) =>
    groups.flatMap((group, rank) =>
      group.map((heading) => [simplify(heading), { field, rank }] as const),
    ),
  ),
);

export function isHeading(cell: string, field?: Field): boolean {
  const meaning = MEANINGS.get(simplify(cell));
  return meaning !== undefined && (field === undefined || meaning.field === field);
}

/** The columns with the best claim to a field. With two, the table is ambiguous. */
export function findColumns(cells: readonly string[], field: Field): number[] {
  const ranks = cells.map((cell) => {
    const meaning = MEANINGS.get(simplify(cell));
    return meaning?.field === field ? meaning.rank : undefined;
  });
  const first = HEADINGS[field].findIndex((_, rank) => ranks.includes(rank));
  return ranks.flatMap((rank, column) => (rank === first ? [column] : []));
}

/** Says which headings a table may have. */
export function headingsAdvice(): Text {
  const of = (field: Field): string => HEADINGS[field].flat().join(", ");
  return msg("scoreFile.headings", { names: of("name"), scores: of("best") });
}

export type Field = (typeof FIELDS)[number];
