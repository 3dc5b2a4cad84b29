import { plain } from "../../ui/text.ts";
import type { Text } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { TILES_A_TRY } from "./rules.ts";

export const MAX_TYPED_LENGTH = 40;

// A dash is a minus sign only at the very start. Anywhere else it separates: "3-7".
const WORDS = /^-\d+|[\p{L}\p{N}]+/gu;
const WHOLE_NUMBER = /^-?\d+$/;
const AND = /(?<=\d\s*)and(?=\s*\d)/i;

/** Reads one number or two. Whether the board has such tiles is for the rules to say. */
export function readPositions(typed: string): { positions: number[] } | { refuse: Text } {
  const tidy = typed.normalize("NFKC").trim();
  if (tidy === "") return { refuse: msg("pairs.typed.nothing") };
  const words = tidy.replace(AND, " ").match(WORDS) ?? [tidy];
  const stray = words.find((word) => !WHOLE_NUMBER.test(word));
  if (stray !== undefined) {
    const shown = plain(stray.slice(0, MAX_TYPED_LENGTH));
    return { refuse: msg("pairs.typed.notNumber", { typed: shown }) };
  }
  if (words.length > TILES_A_TRY)
    return { refuse: msg("pairs.typed.tooMany", { count: words.length }) };
  return { positions: words.map(Number) };
}
