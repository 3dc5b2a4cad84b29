import { type MessageFormatElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { PARSING } from "../../src/ui/translator.ts";

export type Message = MessageFormatElement[];

/** Throws if the text is not valid ICU. */
export const parseMessage = (source: string): Message => parse(source, PARSING);

/** Every element of a message, however deep in its branches. */
export function elementsOf(message: Message): Message {
  return message.flatMap((element) =>
    "options" in element
      ? [element, ...Object.values(element.options).flatMap(({ value }) => elementsOf(value))]
      : [element],
  );
}

export interface Placeholder {
  kinds: Set<"text" | "number" | "select">;
  /** Its value is shown, and does not only pick a branch. */
  isShown: boolean;
  branches: Set<string>;
}

export function placeholdersOf(message: Message): Map<string, Placeholder> {
  const found = new Map<string, Placeholder>();
  for (const element of elementsOf(message)) {
    if (element.type === TYPE.literal || element.type === TYPE.pound) continue;
    const placeholder: Placeholder = found.get(element.value) ?? {
      kinds: new Set(),
      isShown: shows(message, element.value),
      branches: new Set(),
    };
    found.set(element.value, placeholder);
    if (element.type === TYPE.select) {
      placeholder.kinds.add("select");
      for (const branch of Object.keys(element.options)) placeholder.branches.add(branch);
    } else {
      const isNumber = element.type === TYPE.number || element.type === TYPE.plural;
      placeholder.kinds.add(isNumber ? "number" : "text");
    }
  }
  return found;
}

/** Whether a value appears in any branch. `counted` is the placeholder for which # stands here. */
export function shows(message: Message, name: string, counted?: string): boolean {
  return message.some((element) => {
    if (element.type === TYPE.pound) return counted === name;
    if (!("options" in element)) return element.type !== TYPE.literal && element.value === name;
    const inner = element.type === TYPE.plural ? element.value : undefined;
    return Object.values(element.options).some(({ value }) => shows(value, name, inner));
  });
}

/** The message as it reads with each combination of its branches. `fill` gives a value's text. */
export function readingsOf(message: Message, fill: (name?: string) => string): string[] {
  const choicesFor = (element: MessageFormatElement): string[] => {
    if (element.type === TYPE.literal) return [element.value];
    if ("options" in element)
      return Object.values(element.options).flatMap(({ value }) => readingsOf(value, fill));
    return [fill(element.type === TYPE.argument ? element.value : undefined)];
  };
  return message
    .map(choicesFor)
    .reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)), [""]);
}
