import type { LocalizationMap } from "discord-api-types/v10";
import type { LocaleName } from "../world/account.ts";

/** A command, an option or a choice. */
interface Worded {
  name: string;
  name_localizations?: LocalizationMap | null;
  description?: string;
  description_localizations?: LocalizationMap | null;
  options?: readonly Worded[];
  choices?: readonly Worded[];
}

/** The wording that Discord tries before the default one. */
const FALLBACKS: Partial<Record<LocaleName, LocaleName>> = {
  "en-US": "en-GB",
  "en-GB": "en-US",
  "es-419": "es-ES",
};

/** As Discord lists commands, unless it is asked for their localisations. */
export function withoutLocalisations(parts: readonly Worded[]): Worded[] {
  return parts.map(({ name_localizations, description_localizations, ...part }) => ({
    ...part,
    options: part.options && withoutLocalisations(part.options),
    choices: part.choices && withoutLocalisations(part.choices),
  }));
}

/** The descriptions and choices that Discord's app shows in a language. */
export function wordedFor<Part extends Worded>(locale: LocaleName, part: Part): Part {
  const pick = (wordings?: LocalizationMap | null): string | null | undefined =>
    wordings?.[locale] ?? wordings?.[FALLBACKS[locale] ?? locale];
  const { name_localizations: names, description_localizations: descriptions, ...rest } = part;
  const isChoice = part.description === undefined;
  return {
    ...rest,
    name: (isChoice && pick(names)) || part.name,
    description: pick(descriptions) ?? part.description,
    options: part.options?.map((option) => wordedFor(locale, option)),
    choices: part.choices?.map((choice) => wordedFor(locale, choice)),
  } as Part;
}
