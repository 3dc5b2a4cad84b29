import type { Translator } from "../../ui/translator.ts";

/** The words that the rules know. A catalogue lists its own for each, with commas between them. */
export const TYPED_WORDS = [
  "up",
  "down",
  "left",
  "right",
  "start",
  "pause",
  "save",
  "load",
  "hint",
  "exit",
  "and",
] as const;

/** One word or several. A single Latin letter before a digit is a column, and no part of it. */
const PHRASE = /(?:(?!(?<!\p{L})[a-z]\d)[\p{L}\p{M}]|(?<=\p{L})['’ -](?=\p{L})(?![a-z]\d))+/giu;
/** Cyrillic letters that look like those over the columns. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  А: "A",
  В: "B",
  С: "C",
  Е: "E",
  Н: "H",
  І: "I",
};
const CYRILLIC_COLUMN = /(?<!\p{L})\p{Script=Cyrillic}(?=\d)/gu;

/** The ways to type a word that one of a catalogue's `typed` messages lists. */
export const spellingsIn = (message: string): string[] =>
  tidy(message)
    .split(",")
    .map((spelling) => spelling.trim());

/** Neither letter case nor accents tell two spellings apart. */
export function sameWordIn(locale: string): (one: string, other: string) => boolean {
  const collator = new Intl.Collator(locale, { sensitivity: "base" });
  return (one, other) => collator.compare(one, other) === 0;
}

/**
 * Puts English in place of each word of the player's language that the rules know. The rules then
 * need no language, and a recorded game plays the same for everyone.
 */
export function inEnglishWords(t: Translator, typed: string): string {
  const isSame = sameWordIn(t.locale);
  const english = (given: string): string | undefined =>
    TYPED_WORDS.find((word) => spellingsIn(t(`typed.${word}`)).some((own) => isSame(own, given)));
  return tidy(typed)
    .replace(PHRASE, (phrase) => english(phrase) ?? phrase)
    .replace(CYRILLIC_COLUMN, (letter) => LOOKALIKES[letter.toUpperCase()] ?? letter);
}

const tidy = (text: string): string =>
  text.normalize("NFKC").replaceAll("、", ",").replace(/\s+/g, " ").trim();
