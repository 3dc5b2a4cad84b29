import { type Formatters, formatToParts, IntlMessageFormat } from "intl-messageformat";
import { LRUCache } from "lru-cache";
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
  /** Joins items in the language's own way: "Fox, Panda, Dice". */
  list(items: readonly string[]): string;
  /** Joins items of which one is to be picked: "Fox, Panda or Dice". */
  anyOf(items: readonly string[]): string;
  /** Writes a date such as 2027-03-03 in the language's own way. */
  day(isoDate: string): string;
}

export type Catalogue = Readonly<Partial<Record<MessageKey, string>>>;

/** The catalogue `en` is British, and Intl would take that name for American. */
export const intlLocale = (locale: string): string => (locale === "en" ? "en-GB" : locale);

/** Discord's mentions and timestamps look like tags, and must pass through unchanged. */
export const PARSING = { ignoreTag: true } as const;

/** Only this much of a message is kept: a whole IntlMessageFormat is several times larger. */
type Parsed = ReturnType<IntlMessageFormat["getAst"]>;
/** Enough for the boards of every language at once. Rarer messages are parsed again. */
const MAX_PARSED_MESSAGES = 1000;
const MAX_CACHED_LINES = 2000;

/** A message with none of this reads as it is written. */
const SYNTAX = /[{}]|''/;

/** Intl's objects are large, so all messages share one for each locale and set of options. */
function memoize<Options, Made>(
  make: new (locales?: string | string[], options?: Options) => Made,
) {
  const made = new Map<string, Made>();
  return (locales?: string | string[], options?: Options): Made => {
    const key = JSON.stringify([locales, options]);
    const one = made.get(key) ?? new make(locales, options);
    made.set(key, one);
    return one;
  };
}

/** Translators of different locales share one of these, so its limits hold for all together. */
export class TranslationCache {
  readonly parsed = new LRUCache<string, Parsed>({
    max: MAX_PARSED_MESSAGES,
    // The parser builds each string a character at a time. A copy holds it in one small piece.
    memoMethod: (source) =>
      structuredClone(new IntlMessageFormat(source, "en", {}, PARSING).getAst()),
  });
  readonly lines = new LRUCache<string, string>({ max: MAX_CACHED_LINES });
  readonly listFormat = memoize(Intl.ListFormat);
  readonly formatters = {
    getNumberFormat: memoize(Intl.NumberFormat),
    getDateTimeFormat: memoize(Intl.DateTimeFormat),
    getPluralRules: memoize(Intl.PluralRules),
  } as Formatters;
}

/**
 * Plurals and numbers are slow to format, and boards repeat the same few lines. A line with text in
 * it has no key, so that no player's words are kept.
 */
function cacheKey(start: string, values: Values | undefined): string | undefined {
  let key = start;
  for (const name in values) {
    const value = values[name];
    if (typeof value !== "number") return undefined;
    key += ` ${name}=${value}`;
  }
  return key;
}

/**
 * A translator for a catalogue of ICU messages. Each message is parsed when it is first used. One
 * that the catalogue lacks comes from `fallback`, whose plural rules are the right ones for it.
 */
export function createTranslator(
  locale: string,
  catalogue: Catalogue,
  fallback?: Translator,
  { parsed, lines, listFormat, formatters } = new TranslationCache(),
): Translator {
  const tag = intlLocale(locale);

  const translate = (message: MessageKey | Text, values?: Values): string => {
    if (typeof message !== "string") return translate(message.key, message.values);
    const key = cacheKey(`${locale} ${message}`, values);
    if (key === undefined) return compose(message, values);
    let line = lines.get(key);
    if (line === undefined) {
      line = compose(message, values);
      lines.set(key, line);
    }
    return line;
  };
  const compose = (message: MessageKey, values?: Values): string => {
    const translated: Record<string, string | number> = {};
    for (const [name, value] of Object.entries(values ?? {})) {
      translated[name] = typeof value === "object" ? translate(value) : value;
    }
    const source = catalogue[message];
    if (source === undefined) {
      if (!fallback) throw new Error(`The catalogue has no message "${message}"`);
      return fallback(message, translated);
    }
    if (!SYNTAX.test(source)) return source;
    return formatToParts(
      parsed.memo(source),
      tag,
      formatters,
      IntlMessageFormat.formats,
      translated,
      undefined,
      source,
    )
      .map(({ value }) => value)
      .join("");
  };
  const words: Pick<Translator, keyof Translator> = {
    locale,
    // The narrow "unit" style would leave Chinese and Japanese with no separator at all.
    list: (items) =>
      items.length < 2
        ? items.join("")
        : listFormat(tag, { type: "conjunction", style: "narrow" }).format(items),
    anyOf: (items) => listFormat(tag, { type: "disjunction" }).format(items),
    day: (isoDate) =>
      formatters
        .getDateTimeFormat(tag, { dateStyle: "medium", timeZone: "UTC" })
        .format(Date.parse(isoDate)),
  };
  return Object.assign(translate, words);
}
