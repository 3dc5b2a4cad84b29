import { msg, type Text } from "../../ui/translator.ts";
import type { Field } from "./rows.ts";

/** The headings of each field. A later group counts only in a table that has none of an earlier one. */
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
export function columnsOf(cells: readonly string[], field: Field): number[] {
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
