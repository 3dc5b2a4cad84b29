import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { packageUrl } from "../lib/package.ts";
import {
  type Catalogue,
  createTranslator,
  TranslationCache,
  type Translator,
} from "./translator.ts";

export const ENGLISH = "en";
export const LOCALES_FOLDER = packageUrl("locales/");

/** The languages that have a file under locales/. Each is loaded when it is first needed. */
export class Languages {
  /** The files' names, such as "es" and "pt-BR". */
  readonly names: readonly string[];
  private readonly loaded = new Map<string, Translator>();
  private readonly ownNames = new Map<string, string>();
  private readonly cache = new TranslationCache();

  constructor(private readonly folder: URL = LOCALES_FOLDER) {
    const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
    this.names = files.map((file) => basename(file, ".json")).sort();
  }

  /** The file for one of Discord's locales: its own, or else its language's, or else English. */
  nameFor(locale = ENGLISH): string {
    if (this.names.includes(locale)) return locale;
    return this.names.find((name) => locale.startsWith(`${name}-`)) ?? ENGLISH;
  }

  of(locale?: string): Translator {
    const name = this.nameFor(locale);
    const translator = this.loaded.get(name) ?? this.load(name);
    this.loaded.set(name, translator);
    return translator;
  }

  /** A translator that is not kept. A message that its file lacks is given in English. */
  load(name: string): Translator {
    const fallback = name === ENGLISH ? undefined : this.of();
    return createTranslator(name, this.read(name), fallback, this.cache);
  }

  /** A language's name in that language, so that those who speak it can find it. */
  ownName(name: string): string {
    const ownName = this.ownNames.get(name) ?? findOwnName(name);
    this.ownNames.set(name, ownName);
    return ownName;
  }

  private read(name: string): Catalogue {
    return JSON.parse(readFileSync(new URL(`${name}.json`, this.folder), "utf8"));
  }
}

function findOwnName(name: string): string {
  const { language, script } = new Intl.Locale(name).maximize();
  // Chinese is told apart by its script, and not by a country.
  const tag = language === "zh" ? `zh-${script}` : name;
  const languageDisplay = language === "zh" ? "dialect" : "standard";
  const shown = new Intl.DisplayNames(name, { type: "language", languageDisplay }).of(tag) ?? name;
  return shown.charAt(0).toLocaleUpperCase(name) + shown.slice(1);
}
