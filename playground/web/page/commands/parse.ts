import type { OptionDefinition, OptionValue, Person } from "../../protocol.ts";
import { OptionType, type Runnable } from "./catalogue.ts";

/** What a typed line can refer to. */
export interface Vocabulary {
  runnables: readonly Runnable[];
  people: readonly Person[];
  /** The names of the files that the player has chosen. */
  files: readonly string[];
}

export interface Field {
  option: OptionDefinition;
  text: string;
  /** Where the value begins in the line. */
  start: number;
}

/** A line cut into its command and its `name:value` fields, whether or not they are valid. */
export interface Draft {
  runnable: Runnable;
  stray: string;
  fields: Field[];
}

export type Parsed =
  | { path: string; values: Record<string, OptionValue>; files: Record<string, string> }
  | { problem: string };

export interface Choice {
  label: string;
  text: string;
  value: OptionValue;
}

export function readDraft(line: string, runnables: readonly Runnable[]): Draft | undefined {
  const runnable = runnables.find(({ path }) => `${line.toLowerCase()} `.startsWith(`/${path} `));
  if (!runnable) return undefined;
  const marks = [...line.matchAll(/(?<=\s)([-\p{L}\p{N}_]+):/gu)].flatMap((match) => {
    const option = runnable.options.find(({ name }) => name === match[1]?.toLowerCase());
    return option ? [{ option, at: match.index, start: match.index + match[0].length }] : [];
  });
  const fields = marks.map(({ option, start }, index) => ({
    option,
    start,
    text: line.slice(start, marks[index + 1]?.at),
  }));
  return { runnable, fields, stray: line.slice(`/${runnable.path}`.length, marks[0]?.at).trim() };
}

/** The values that an option accepts, or undefined if it accepts free text. */
export function listChoices(option: OptionDefinition, people: readonly Person[]): Choice[] {
  if (option.type === OptionType.boolean) {
    return [true, false].map((value) => ({ label: String(value), text: String(value), value }));
  }
  if (option.type === OptionType.user) {
    return people.map(({ id, name }) => ({ label: name, text: `@${name}`, value: id }));
  }
  return (option.choices ?? []).map(({ name, value }) => ({
    label: name,
    text: String(value),
    value,
  }));
}

export function findChoice(choices: readonly Choice[], typed: string): Choice | undefined {
  const wanted = typed.trim().toLowerCase();
  return choices.find(({ label, text }) => [label, text].some((it) => it.toLowerCase() === wanted));
}

/** Checks a line as Discord's own box does, so that the bot only gets what it could really get. */
export function parseLine(line: string, vocabulary: Vocabulary): Parsed {
  if (!line.startsWith("/"))
    return { problem: "Only slash commands work here. Type / for a list." };
  const draft = readDraft(line, vocabulary.runnables);
  if (!draft) return { problem: `There is no command ${line.trim()}. Type / for a list.` };
  const { path, options } = draft.runnable;
  if (draft.stray !== "") {
    const names = options.map(({ name }) => `${name}:`).join(" ") || "no options";
    return { problem: `“${draft.stray}” is not an option. /${path} takes ${names}` };
  }
  const values: Record<string, OptionValue> = {};
  const files: Record<string, string> = {};
  const given = new Set<OptionDefinition>();
  for (const { option, text } of draft.fields) {
    if (given.has(option)) return { problem: `${option.name} is given twice.` };
    given.add(option);
    const read = readValue(option, text.trim(), vocabulary);
    if ("needs" in read) return { problem: `${option.name} needs ${read.needs}.` };
    if (option.type === OptionType.attachment) files[option.name] = text.trim();
    else values[option.name] = read.value;
  }
  const missing = options.find((option) => option.required && !given.has(option));
  return missing
    ? { problem: `/${path} needs the option ${missing.name}.` }
    : { path, values, files };
}

type Reading = { value: OptionValue } | { needs: string };

function readValue(option: OptionDefinition, text: string, vocabulary: Vocabulary): Reading {
  const choices = listChoices(option, vocabulary.people);
  if (choices.length > 0) {
    const all = choices.map((choice) => choice.text).join(", ");
    return findChoice(choices, text) ?? { needs: `one of these: ${all}` };
  }
  if (option.type === OptionType.attachment) {
    return vocabulary.files.includes(text) ? { value: text } : { needs: "a file. Choose one" };
  }
  if (option.type === OptionType.integer || option.type === OptionType.number) {
    return readNumber(option, text);
  }
  const { min_length: shortest = 1, max_length: longest = Infinity } = option;
  if (text === "") return { needs: "a value" };
  if (text.length < shortest) return { needs: `at least ${shortest} characters` };
  return text.length > longest ? { needs: `at most ${longest} characters` } : { value: text };
}

function readNumber(option: OptionDefinition, text: string): Reading {
  const value = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : Number.NaN;
  if (option.type === OptionType.integer && !Number.isSafeInteger(value)) {
    return { needs: "a whole number" };
  }
  const { min_value: least = -Infinity, max_value: most = Infinity } = option;
  if (!Number.isFinite(value)) return { needs: "a number" };
  if (value < least) return { needs: `a number of at least ${least}` };
  return value > most ? { needs: `a number of at most ${most}` } : { value };
}
