import type { Translator } from "../../ui/translator.ts";

/** The words that the rules know. A catalogue lists its own for each, with commas between them. */
const WORDS = [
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
const LETTERS = /[\p{L}\p{M}]+/gu;

/**
 * Puts English in place of each word of the player's language that the rules know. The rules then
 * need no language, and a recorded game plays the same for everyone.
 */
export function inEnglishWords(t: Translator, typed: string): string {
  const collator = new Intl.Collator(t.locale, { sensitivity: "base" });
  const english = (given: string): string | undefined =>
    WORDS.find((word) =>
      t(`typed.${word}`)
        .split(",")
        .some((own) => collator.compare(own.trim(), given) === 0),
    );
  const tidy = typed.normalize("NFKC").trim();
  return english(tidy) ?? tidy.replace(LETTERS, (word) => english(word) ?? word);
}
