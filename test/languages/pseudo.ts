import { TYPE } from "@formatjs/icu-messageformat-parser";
import { printAST } from "@formatjs/icu-messageformat-parser/printer.js";
import english from "../../locales/en.json";
import { elementsOf, parseMessage } from "../../scripts/languages/message.ts";
import { Languages } from "../../src/ui/languages.ts";
import {
  type Catalogue,
  createTranslator,
  type MessageKey,
  type Translator,
} from "../../src/ui/translator.ts";

/** It has no file, and its dates and lists have no Latin letters to be taken for English. */
export const PSEUDO = "bg";

const KEYS = Object.keys(english) as MessageKey[];
const FIRST_MARK = 0x4e00;
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const DISGUISED = "àƀçđéƒĝĥîĵķłɱñöþʠŕšţûṽŵẋýž";
const GROWTH = 0.4;

/** The keys of the messages in a text. Each message begins with a character that is its alone. */
export const keysIn = (text: string): MessageKey[] =>
  [...text].flatMap((character) => KEYS[character.charCodeAt(0) - FIRST_MARK] ?? []);

function disguise(key: MessageKey, index: number): string {
  const message = parseMessage(english[key]);
  const mark = String.fromCharCode(FIRST_MARK + index);
  for (const element of elementsOf(message)) {
    if (element.type !== TYPE.literal) continue;
    const letters = element.value.replace(
      /[a-z]/gi,
      (it) => DISGUISED[LATIN.indexOf(it.toLowerCase())],
    );
    element.value = "ö".repeat(Math.round(letters.length * GROWTH)) + letters;
  }
  return (key.startsWith("typed.") ? "" : mark) + printAST(message);
}

export const PSEUDO_CATALOGUE: Catalogue = Object.fromEntries(
  KEYS.map((key, index) => [key, disguise(key, index)]),
);

/** The real languages and one more, which a test makes. */
export class LanguagesWith extends Languages {
  constructor(private readonly extra: Translator) {
    super();
  }

  override nameFor(locale?: string) {
    return locale === this.extra.locale ? locale : super.nameFor(locale);
  }

  override load(name: string) {
    return name === this.extra.locale ? this.extra : super.load(name);
  }
}

/** English with no Latin letter left in it, and 40% longer. */
export const pseudoTranslator = () => createTranslator(PSEUDO, PSEUDO_CATALOGUE);
