import { Locale, type LocalizationMap } from "discord-api-types/v10";
import type { Languages } from "../ui/languages.ts";
import type { Translator } from "../ui/translator.ts";

/** A command, an option or a choice. A choice has no description, and its name is its wording. */
interface Worded {
  name: string;
  name_localizations?: LocalizationMap | null;
  description?: string;
  description_localizations?: LocalizationMap | null;
  options?: Worded[];
  choices?: Worded[];
}

/** The commands in English, with each other wording beside it. The names of commands and options stay. */
export function localised<Definition extends Worded>(
  worded: (t: Translator) => Definition[],
  languages: Languages,
): Definition[] {
  const english = languages.of();
  const definitions = worded(english);
  for (const locale of Object.values(Locale)) {
    const name = languages.nameFor(locale);
    if (name !== english.locale) addWording(definitions, worded(languages.load(name)), locale);
  }
  return definitions;
}

function addWording(parts: Worded[] = [], translated: Worded[] = [], locale: Locale): void {
  for (const [index, part] of parts.entries()) {
    const other = translated[index];
    const field = part.description === undefined ? "name" : "description";
    if (other && other[field] !== part[field]) {
      // Discord shows the American wording to British readers who have none of their own.
      const british = locale === Locale.EnglishUS ? { [Locale.EnglishGB]: part[field] } : {};
      part[`${field}_localizations`] = {
        ...part[`${field}_localizations`],
        ...british,
        [locale]: other[field],
      };
    }
    addWording(part.options, other?.options, locale);
    addWording(part.choices, other?.choices, locale);
  }
}
