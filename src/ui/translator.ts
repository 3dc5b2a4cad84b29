import { readFileSync } from "node:fs";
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
  /** Joins items with the language's own separators: "Fox, Panda, Dice". */
  list(items: readonly string[]): string;
}

/** Reads a catalogue of ICU messages. Each message is parsed when it is first used. */
export function loadTranslator(locale: string): Translator {
  const file = new URL(`../../locales/${locale}.json`, import.meta.url);
  const catalogue: Record<MessageKey, string> = JSON.parse(readFileSync(file, "utf8"));
  const formats = new Map<MessageKey, IntlMessageFormat>();
  const lists = new Intl.ListFormat(locale, { type: "conjunction", style: "narrow" });

  const formatOf = (key: MessageKey): IntlMessageFormat => {
    // Discord's mentions and timestamps look like tags, and must pass through unchanged.
    const format =
      formats.get(key) ?? new IntlMessageFormat(catalogue[key], locale, {}, { ignoreTag: true });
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
  return Object.assign(translate, { list: (items: readonly string[]) => lists.format(items) });
}
