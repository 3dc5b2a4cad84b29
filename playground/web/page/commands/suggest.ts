import { OptionType, type Runnable } from "./catalogue.ts";
import {
  type Draft,
  type Field,
  findChoice,
  listChoices,
  readDraft,
  type Vocabulary,
} from "./parse.ts";

export interface Suggestion {
  label: string;
  detail: string;
  /** The whole command line after this suggestion is accepted. */
  line: string;
  /** Accepting this suggestion opens the file chooser. The file's name is then added to `line`. */
  choosesFile?: boolean;
}

export interface Suggestions {
  title: string;
  items: Suggestion[];
  /**
   * Whether Enter accepts the first suggestion. If the command is already complete, Enter sends it
   * instead.
   */
  completes: boolean;
}

const NONE: Suggestions = { title: "", items: [], completes: false };

/** What could come next at the end of the line. */
export function suggest(line: string, vocabulary: Vocabulary): Suggestions {
  if (!line.startsWith("/")) return NONE;
  const draft = readDraft(line, vocabulary.runnables);
  if (!draft) return suggestCommands(line.slice(1).toLowerCase(), vocabulary.runnables);
  const last = draft.fields.at(-1);
  if (!last) return suggestOptions(line, draft.stray, draft);
  if (isFilled(last, last.text, vocabulary)) return suggestOptions(line, "", draft);
  const [, value = "", nextWord = ""] = /^(.*\S)\s+(\S+)$/.exec(last.text) ?? [];
  if (isFilled(last, value, vocabulary)) return suggestOptions(line, nextWord, draft);
  return suggestValues(line.slice(0, last.start), last, vocabulary);
}

function suggestCommands(typed: string, runnables: readonly Runnable[]): Suggestions {
  const starting = runnables.filter(({ path }) => path.startsWith(typed));
  const containing = runnables.filter(({ path }) => path.indexOf(typed) > 0);
  const items = [...starting, ...containing].map(({ path, description }) => ({
    label: `/${path}`,
    detail: description,
    line: `/${path} `,
  }));
  return { title: "Commands", items, completes: true };
}

function isFilled({ option }: Field, text: string, { people, files }: Vocabulary): boolean {
  if (option.type === OptionType.attachment) return files.includes(text.trim());
  const choices = listChoices(option, people);
  return choices.length > 0 ? findChoice(choices, text) !== undefined : text.trim() !== "";
}

function suggestOptions(line: string, typed: string, { runnable, fields }: Draft): Suggestions {
  const before = line
    .trimEnd()
    .slice(0, line.trimEnd().length - typed.length)
    .trimEnd();
  const open = runnable.options.filter(
    (option) =>
      option.name.startsWith(typed.toLowerCase()) && !fields.some((it) => it.option === option),
  );
  const items = open.map(({ name, description, required, type }) => ({
    label: name,
    detail: required ? `${description} (required)` : description,
    line: `${before} ${name}:`,
    choosesFile: type === OptionType.attachment,
  }));
  const completes = typed !== "" || open.some((option) => option.required);
  return { title: completes ? "Options" : "Options, or Enter to send", items, completes };
}

function suggestValues(
  before: string,
  { option, text }: Field,
  { people }: Vocabulary,
): Suggestions {
  const title = `${option.name}: ${option.description}`;
  if (option.type === OptionType.attachment) {
    const item = { label: "Choose a file…", detail: "", line: before, choosesFile: true };
    return { title, items: [item], completes: true };
  }
  const typed = text.trim().toLowerCase();
  const items = listChoices(option, people)
    .filter((choice) => `${choice.label} ${choice.text}`.toLowerCase().includes(typed))
    .map((choice) => ({ label: choice.label, detail: "", line: `${before}${choice.text} ` }));
  return { title, items, completes: true };
}
