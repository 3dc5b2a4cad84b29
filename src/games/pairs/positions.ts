import { plain } from "../../ui/text.ts";
import { TILES_A_TRY } from "./rules.ts";

export const MAX_TYPED_LENGTH = 40;

// A dash is a minus sign only at the very start. Anywhere else it separates: "3-7".
const WORDS = /^-\d+|[\p{L}\p{N}]+/gu;
const WHOLE_NUMBER = /^-?\d+$/;
const AND = /(?<=\d\s*)and(?=\s*\d)/i;
const HINT = "Type one position or two, such as 3 or 3 7.";

/** Reads one number or two. Whether the board has such tiles is for the rules to say. */
export function readPositions(typed: string): { positions: number[] } | { refuse: string } {
  const tidy = typed.normalize("NFKC").trim();
  if (tidy === "") return { refuse: `Nothing was typed. ${HINT}` };
  const words = tidy.replace(AND, " ").match(WORDS) ?? [tidy];
  const stray = words.find((word) => !WHOLE_NUMBER.test(word));
  if (stray !== undefined) {
    return { refuse: `“${plain(stray.slice(0, MAX_TYPED_LENGTH))}” is not a number. ${HINT}` };
  }
  if (words.length > TILES_A_TRY) return { refuse: `That is ${words.length} positions. ${HINT}` };
  return { positions: words.map(Number) };
}
