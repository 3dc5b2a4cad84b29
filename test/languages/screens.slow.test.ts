import { ComponentType, Locale } from "discord-api-types/v10";
import { expect, test } from "vitest";
import english from "../../locales/en.json";
import { placeOf } from "../../scripts/languages/limits.ts";
import { parseMessage, placeholdersOf } from "../../scripts/languages/message.ts";
import { Languages } from "../../src/ui/languages.ts";
import type { MessageKey, Text, Translator, Values } from "../../src/ui/translator.ts";
import { keysIn, LanguagesWith, PSEUDO, pseudoTranslator } from "./pseudo.ts";
import { picksLanguage, walk } from "./walk.ts";

const TIMEOUT = 280_000;

/** What stays the same in every language. */
const UNTRANSLATED = [
  /<[^ >]+>/g, // mentions, timestamps and emoji
  /\b[A-Z]\w+\/[A-Z][\w /]+/g, // time zones
  /\/\w+( \w+:[\w-]*)*/g, // commands with their options
  /\b\w+:\w+/g, // an option alone
  /`(mode|style|kinds)/g, // the name of an option
  /\b(Tiletone|Ann|Ben|UTC)\b/g,
  /\b[A-Za-z]\d*\b/g, // cells, and the ranks of cards
  /\b(Name|Player|name|Username|Nickname|Best|score|Score|Attempts|Tries|Latest|Played)\b/g, // headings of score files
];

/** Placeholders for the number of a tile or the cheat, or for a value that may be a dash. */
const NOT_COUNTS = [
  "tile",
  "first",
  "second",
  "twin",
  "last",
  "best",
  "latest",
  "from",
  "to",
  "code",
];

const LIMITS: Record<string, number> = { label: 80, placeholder: 150, description: 100 };

/** Every text in something that Discord shows, with the most characters that it may have. */
function textsOf(part: unknown, limits = LIMITS): [text: string, limit: number][] {
  if (typeof part !== "object" || part === null) return [];
  const { type, placeholder, options, media } = part as Record<string, never>;
  if (type === ComponentType.StringSelect && "custom_id" in part) {
    const worded = picksLanguage({ placeholder }) ? [options[0]] : options;
    return [[placeholder, 150], ...textsOf(worded, { label: 100, description: 100 })];
  }
  // The places in a time zone come from a list that is in English.
  if (String(part.value).match(/^[A-Z]\w+\//)) return [];
  return Object.entries(part).flatMap(([field, value]): [string, number][] => {
    const limit = field === "content" || media ? 4000 : limits[field];
    if (typeof value !== "string") return field === "media" ? [] : textsOf(value, limits);
    return limit ? [[value, limit]] : [];
  });
}

/** Notes each number that a message would write without the separators of its language. */
function watchingNumbers(t: Translator, found: Set<string>): Translator {
  const watch = (key: MessageKey, values: Values = {}) => {
    const placeholders = placeholdersOf(parseMessage(english[key]));
    for (const [name, value] of Object.entries(values)) {
      if (typeof value === "object") watch(value.key, value.values);
      const isBare = typeof value === "number" && placeholders.get(name)?.kinds.has("text");
      if (isBare && !NOT_COUNTS.includes(name)) found.add(`${key} needs {${name}, number}`);
    }
  };
  const translate = (message: MessageKey | Text, values?: Values) => {
    if (typeof message === "string") watch(message, values);
    else watch(message.key, message.values);
    return t(message, values);
  };
  return Object.assign(translate, t);
}

test("a language 40% longer than English fits every screen, and leaves no English on any", {
  timeout: TIMEOUT,
}, async () => {
  const faults = new Set<string>();
  const languages = new LanguagesWith(watchingNumbers(pseudoTranslator(), faults));
  const { screens, commands } = await walk(PSEUDO, { languages });
  const choices = JSON.parse(JSON.stringify(commands), (_, it) =>
    it?.value ? { description: it.name } : it,
  );
  const texts = [
    ...textsOf(choices, { description: 100 }),
    ...screens.flatMap(({ content, components, form }) => [
      ...textsOf({ content, components }),
      ...textsOf(form && { title: form.title, inputs: form.inputs }, {
        title: 45,
        label: 45,
        description: 100,
        placeholder: 100,
      }),
    ]),
  ];
  for (const [text, limit] of texts) {
    const [word] =
      UNTRANSLATED.reduce((left, it) => left.replace(it, ""), text).match(/[a-z]+/i) ?? [];
    if (word) faults.add(`"${word}" is outside the catalogue: ${text}`);
    for (const key of keysIn(text).filter((it) => placeOf(it).limit > limit))
      faults.add(`${key} needs a limit of ${limit} in scripts/languages/limits.ts`);
  }
  expect([...faults]).toEqual([]);
  // The walk must not come to pass by reaching less.
  const seen = new Set(texts.flatMap(([text]) => keysIn(text)));
  expect(seen.size / Object.keys(english).length).toBeGreaterThan(0.65);
});

// `WALK=de,ja` plays those languages, and `WALK=all` every one.
const { WALK = "ru" } = process.env;
const { names } = new Languages();

test.each(WALK === "all" ? names : WALK.split(","))(
  "Discord accepts every screen in %s",
  { timeout: TIMEOUT },
  async (name) => {
    const locale = Object.values(Locale).find((it) => it === name || it.startsWith(`${name}-`));
    const { screens } = await walk(locale as Locale);
    const broken = screens
      .flatMap((it) => textsOf(it.components))
      .filter(([text]) => /\bNaN\b|undefined|[{}]/.test(text));
    expect(broken).toEqual([]);
  },
);
