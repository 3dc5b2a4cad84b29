import { type PluralElement, TYPE } from "@formatjs/icu-messageformat-parser";
import {
  elementsOf,
  type Message,
  type Placeholder,
  placeholdersOf,
  readingsOf,
  shows,
} from "./message.ts";

/** The whole numbers that take each of a language's plural forms. */
export type PluralForms = ReadonlyMap<string, readonly number[]>;

/** Enough to meet every form, apart from the one that some languages keep for millions. */
const COUNTS = Array.from({ length: 130 }, (_, count) => count);
const COMMAND = /(?<![\w/])\/[a-z][a-z0-9]+/g;
const PAIRED_MARKS = ["**", "`"];

export function pluralFormsOf(locale: string): PluralForms {
  const rules = new Intl.PluralRules(locale);
  const forms = rules.resolvedOptions().pluralCategories;
  return new Map(forms.map((form) => [form, COUNTS.filter((n) => rules.select(n) === form)]));
}

/** What is wrong with a message, given the English one that it stands for. */
export function messageFaults(message: Message, english: Message, forms: PluralForms): string[] {
  // With no forms in English either, a plural only leaves something out at zero.
  const counted = pluralsOf(english)
    .filter(hasForms)
    .map(({ value }) => value);
  const plurals = pluralsOf(message).filter((it) => hasForms(it) || counted.includes(it.value));
  return [
    ...placeholderFaults(placeholdersOf(message), placeholdersOf(english)),
    ...plurals.flatMap((plural) => [...pluralFaults(plural, forms)]),
    ...textFaults(message, english),
  ];
}

const pluralsOf = (message: Message): PluralElement[] =>
  elementsOf(message).filter((element) => element.type === TYPE.plural);

const hasForms = ({ options }: PluralElement): boolean =>
  Object.keys(options).some((form) => form !== "other" && !form.startsWith("="));

type Placeholders = ReadonlyMap<string, Placeholder>;

function* placeholderFaults(own: Placeholders, english: Placeholders): Iterable<string> {
  for (const [name, { isShown, kinds }] of english) {
    if (isShown && !own.get(name)?.isShown) yield `{${name}} is never shown`;
    else if (kinds.has("select") && !own.has(name)) yield `{${name}, select, …} is missing`;
  }
  for (const [name, { kinds, branches }] of own) {
    const wanted = english.get(name);
    if (!wanted) {
      yield `{${name}} is not a placeholder of this message`;
      continue;
    }
    if (wanted.kinds.has("number") && kinds.has("text"))
      yield `{${name}} is a number, so write {${name}, number} or a plural`;
    else if ([...kinds].some((kind) => !wanted.kinds.has(kind)))
      yield `{${name}} must be used as in English, as a ${[...wanted.kinds].join(" or ")}`;
    else if ([...branches].sort().join() !== [...wanted.branches].sort().join())
      yield `the branches of {${name}} must be ${[...wanted.branches].join(", ")}`;
  }
}

function* pluralFaults(
  { value: name, options }: PluralElement,
  forms: PluralForms,
): Iterable<string> {
  for (const form of Object.keys(options)) {
    if (!form.startsWith("=") && !forms.has(form))
      yield `{${name}} has the form "${form}", which this language never uses`;
  }
  const showsCount = (form: string): boolean => shows(options[form]?.value ?? [], name, name);
  for (const [form, counts] of forms) {
    const left = counts.filter((count) => !options[`=${count}`]);
    const examples = left.slice(0, 3).join(", ");
    if (left.length > 0 && !options[form])
      yield `{${name}} lacks the form "${form}", for ${examples}`;
    else if (left.length > 1 && showsCount("other") && !showsCount(form))
      yield `the form "${form}" of {${name}} is for ${examples}, so it must show #. For one number alone, write =${left.find(Boolean)}`;
  }
}

function* textFaults(message: Message, english: Message): Iterable<string> {
  const readings = readingsOf(message, () => "…");
  const whole = readings.join("\n");
  if (whole.trim() === "") yield "it is empty";
  if (/[{}]/.test(whole)) yield "a straight apostrophe has switched a placeholder off. Use ’";
  for (const mark of PAIRED_MARKS) {
    if (readings.some((text) => text.split(mark).length % 2 === 0)) yield `a ${mark} is not closed`;
  }
  const commands = readingsOf(english, () => "…")
    .join("\n")
    .match(COMMAND);
  for (const command of new Set(commands)) {
    if (!whole.includes(command))
      yield `${command} is missing. The names of commands stay in English`;
  }
}
