import { IntlMessageFormat } from "intl-messageformat";
import type englishCatalogue from "../../locales/en.json";

/** Names one message of the catalogue, `locales/en.json`. */
export type MessageKey = keyof typeof englishCatalogue;

export type Values = Readonly<Record<string, string | number | Text>>;

/** A message that has not been put into a language yet. Rules return these in place of English. */
export interface Text {
  key: MessageKey;
  values?: Values;
}

export function msg(key: MessageKey, values?: Values): Text {
  return { key, values };
}

export interface Translator {
  (message: MessageKey | Text, values?: Values): string;
  /** The name of its file under locales/, such as "pt-BR". */
  locale: string;
  /** Joins items with the language's own separators: "Fox, Panda, Dice". */
  list(items: readonly string[]): string;
  /** Writes a date such as 2027-03-03 in the language's own way. */
  day(isoDate: string): string;
}

export type Catalogue = Readonly<Record<MessageKey, string>>;

/** The catalogue `en` is British, and Intl would take that name for American. */
const intlLocale = (locale: string): string => (locale === "en" ? "en-GB" : locale);

/** A translator for a catalogue of ICU messages. Each message is parsed when it is first used. */
export function translatorOf(locale: string, catalogue: Catalogue): Translator {
  const tag = intlLocale(locale);
  const formats = new Map<MessageKey, IntlMessageFormat>();
  const lists = new Intl.ListFormat(tag, { type: "conjunction", style: "narrow" });
  let days: Intl.DateTimeFormat | undefined;

  const formatOf = (key: MessageKey): IntlMessageFormat => {
    // Discord's mentions and timestamps look like tags, and must pass through unchanged.
    const format =
      formats.get(key) ?? new IntlMessageFormat(catalogue[key], tag, {}, { ignoreTag: true });
    formats.set(key, format);
    return format;
  };

  const translate = (message: MessageKey | Text, values?: Values): string => {
    if (typeof message !== "string") return translate(message.key, message.values);
    const translated: Record<string, string | number> = {};
    for (const [name, value] of Object.entries(values ?? {})) {
      translated[name] = typeof value === "object" ? translate(value) : value;
    }
    return String(formatOf(message).format(translated));
  };
  const day = (isoDate: string): string => {
    days ??= new Intl.DateTimeFormat(tag, { dateStyle: "medium", timeZone: "UTC" });
    return days.format(Date.parse(isoDate));
  };
  return Object.assign(translate, {
    locale,
    day,
    list: (items: readonly string[]) => lists.format(items),
  });
}
