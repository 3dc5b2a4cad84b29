import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "dotenv";
import { OperatorError } from "../lib/operator-error.ts";

/** Below this share of letter pairs in common, a suggestion would mislead. */
const SIMILAR_ENOUGH = 0.4;

export interface EnvFile {
  path: string;
  /** By name, in capitals. Undefined when there is no such file. */
  values?: Record<string, string>;
  /** Some of it is not UTF-8, as when PowerShell's >> has added a line. */
  hasUtf16?: boolean;
}

/** The .env of the working folder. */
export function readEnvFile(path = resolve(".env")): EnvFile {
  const text = readText(path);
  if (text === undefined) return { path };
  const entries = Object.entries(parse(text)).map(([name, value]) => [name.toUpperCase(), value]);
  return { path, values: Object.fromEntries(entries), hasUtf16: text.includes("\0") };
}

function readText(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    throw new OperatorError(
      `${path} cannot be read (${code}). Run this as the bot's user, or let this user read it.`,
    );
  }
}

/** Says what in the file has no effect. It never repeats a value, which may be a secret. */
export function warningsAbout(file: EnvFile, settings: readonly string[]): string[] {
  const { path, values, hasUtf16 } = file;
  if (!values) {
    return existsSync(`${path}.txt`) ? [`${path}.txt is not read. Rename it to .env.`] : [];
  }
  if (hasUtf16) {
    return [
      `${path} holds lines in UTF-16 ("Unicode"), as PowerShell's > and >> write them, and those ` +
        "are not read. Type them again in an editor, and save the file as UTF-8.",
    ];
  }
  const names = Object.keys(values);
  if (names.length === 0)
    return [`${path} gives no setting. Write one NAME=value on each line, with no # before it.`];
  return names
    .filter((name) => !settings.includes(name))
    .map((name) => {
      // A secret pasted on a line of its own is read as a name if it holds an equals sign.
      const shown = /^[\w-]{1,30}$/.test(name) ? name : "a name";
      const meant = nearest(name, settings);
      const cure = meant ? `Did you mean ${meant}?` : "The settings are listed in .env.example.";
      return `${path} has ${shown}, which is not a setting and is ignored. ${cure}`;
    });
}

function nearest(name: string, settings: readonly string[]): string | undefined {
  const [best] = settings
    .map((setting) => ({ setting, score: similarity(name, setting) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= SIMILAR_ENOUGH ? best.setting : undefined;
}

/** The share of their pairs of neighbouring letters that two names have in common. */
function similarity(one: string, other: string): number {
  const pairsIn = (name: string): string[] =>
    Array.from(name.slice(1), (letter, index) => name[index] + letter);
  const [ours, theirs] = [pairsIn(one), pairsIn(other)];
  return (2 * ours.filter((pair) => theirs.includes(pair)).length) / (ours.length + theirs.length);
}
