import { Locale } from "discord-api-types/rest/v10";
import english from "../../locales/en.json" with { type: "json" };
import { ENGLISH } from "../../src/ui/languages.ts";
import { longestLength, placeOf } from "./limits.ts";
import { type Message, parseMessage } from "./message.ts";
import { messageFaults, pluralFormsOf } from "./message-faults.ts";
import { typedFaults } from "./typed-faults.ts";

/** The one entry that is no message. JSON has no comments, so a file says here who made it. */
export const ABOUT = "@about";

/** No player sees the games under examples/. */
const OF_EXAMPLES = /^(higher|glimpse)\./;

const ENGLISH_MESSAGES = new Map(
  Object.entries(english).map(([key, source]) => [key, parseMessage(source)]),
);

export interface Findings {
  faults: string[];
  /** The keys that players of this language will see in English. */
  missing: string[];
}

/** Checks the text of the file of the language `name`, such as "pt-BR". */
export function checkLanguage(name: string, json: string): Findings {
  if (!Object.values(Locale).some((locale) => locale === name || locale.startsWith(`${name}-`)))
    return { faults: [`"${name}" is not one of Discord's locales`], missing: [] };
  let file: Record<string, unknown>;
  try {
    file = { ...JSON.parse(json) };
  } catch (error) {
    return { faults: [`The file is not JSON: ${(error as Error).message}`], missing: [] };
  }
  const { [ABOUT]: about, ...entries } = file;
  const faults = [...keyFaults(name, json, about), ...entryFaults(name, entries)];
  // Another kind of English lists only what it spells otherwise.
  const wanted = name.startsWith(`${ENGLISH}-`)
    ? []
    : Object.keys(english).filter((key) => !OF_EXAMPLES.test(key));
  return {
    faults: faults.map(([key, fault]) => `${key}: ${fault}`),
    missing: wanted.filter((key) => !(key in entries)),
  };
}

type Faults = Iterable<[key: string, fault: string]>;

function* keyFaults(name: string, json: string, about: unknown): Faults {
  const { status, glossary } = Object(about);
  if (name !== ENGLISH && (typeof status !== "string" || typeof glossary !== "object"))
    yield [ABOUT, 'it needs a "status" that says who made and checked the file, and a "glossary"'];
  const keys = [...json.matchAll(/^\s*"(\w+\.[^"\s]+)"\s*:/gm)].map(([, key = ""]) => key);
  for (const [index, key] of keys.entries()) {
    if (keys.indexOf(key) !== index) yield [key, "the key is given twice"];
  }
}

function* entryFaults(name: string, entries: Record<string, unknown>): Faults {
  const forms = pluralFormsOf(name);
  const own = new Map<string, Message>();
  const sources: Record<string, string> = {};
  for (const [key, source] of Object.entries(entries)) {
    const original = ENGLISH_MESSAGES.get(key);
    const message = typeof source === "string" ? parsed(source) : "it must be text";
    if (!original) yield [key, "en.json has no such key"];
    else if (typeof message === "string") yield [key, message];
    else {
      own.set(key, message);
      sources[key] = String(source);
      for (const fault of messageFaults(message, original, forms)) yield [key, fault];
    }
  }
  const shown = new Map([...ENGLISH_MESSAGES, ...own]);
  for (const [key, message] of shown) {
    const [length, place] = [longestLength(message, shown), placeOf(key)];
    if (length > place.limit)
      yield [key, `it can reach ${length} characters, and ${place.name} takes ${place.limit}`];
  }
  yield* typedFaults(name, sources);
}

function parsed(source: string): Message | string {
  try {
    return parseMessage(source);
  } catch (error) {
    return `it is not valid ICU: ${(error as Error).message}`;
  }
}
