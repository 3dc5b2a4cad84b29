import { plain } from "../../ui/text.ts";
import { msg, type Text } from "../../ui/translator.ts";

const MAX_QUOTED = 30;

export const FIELDS = ["name", "best", "latest", "played", "key"] as const;

export type Field = (typeof FIELDS)[number];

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
