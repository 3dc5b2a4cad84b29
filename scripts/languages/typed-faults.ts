import { sameWordIn, spellingsIn, TYPED_WORDS } from "../../src/features/boards/routes.ts";
import { COLUMN_LETTERS } from "../../src/games/match3/grid.ts";
import { COMMANDS, MAX_TYPED_LENGTH } from "../../src/games/match3/typed.ts";
import type { Catalogue } from "../../src/ui/translator.ts";

const WORDS_ALONE = /^[\p{L}\p{M}]+(?:['’ -][\p{L}\p{M}]+)*$/u;
const MAX_LENGTH = MAX_TYPED_LENGTH - "J10 ".length;

/** Each word that a player may type must have one meaning, in their language and in English. */
export function* typedFaults(
  locale: string,
  catalogue: Catalogue,
): Iterable<[key: string, fault: string]> {
  const isSame = sameWordIn(locale);
  const own = TYPED_WORDS.flatMap((word) => {
    const message = catalogue[`typed.${word}`];
    return (message ? spellingsIn(message) : []).map((spelling) => [spelling, word] as const);
  });
  const meanings = [...own, ...COMMANDS, ...TYPED_WORDS.map((word) => [word, word] as const)];
  for (const [spelling, word] of own) {
    const key = `typed.${word}`;
    const [, other] =
      meanings.find(([it, meaning]) => meaning !== word && isSame(it, spelling)) ?? [];
    if (other) yield [key, `"${spelling}" also means "${other}"`];
    if (!WORDS_ALONE.test(spelling)) yield [key, `"${spelling}" must be made of letters`];
    if (spelling.length > MAX_LENGTH) yield [key, `"${spelling}" is too long for the form`];
    // "And" is typed only between the numbers of tiles, where there are no columns.
    if (word !== "and" && [...COLUMN_LETTERS].some((letter) => isSame(letter, spelling)))
      yield [key, `"${spelling}" is the letter of a column`];
  }
}
