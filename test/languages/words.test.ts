import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import english from "../../locales/en.json";
import american from "../../locales/en-US.json";
import { ABOUT } from "../../scripts/languages/findings.ts";
import { inEnglishWords, spellingsIn, TYPED_WORDS } from "../../src/features/boards/routes.ts";
import { Languages } from "../../src/ui/languages.ts";
import { createTranslator, type MessageKey } from "../../src/ui/translator.ts";

const languages = new Languages();

test("there are sixteen languages, and American spellings", () => {
  expect(languages.names.join(" ")).toBe(
    "de en en-US es fr it ja ko nl pl pt-BR ru tr uk vi zh-CN zh-TW",
  );
});

test("a message that a language lacks is in English, with English plurals", () => {
  const t = createTranslator("ru", { "simon.title": "Саймон" }, languages.of());
  expect(t("simon.score", { count: 21 })).toBe("21 rounds");
  expect(t("match.title", { game: { key: "simon.title" } })).toBe("Саймон duel");
});

test.each([
  ["en", "A, B, C", "A, B or C", "3 Mar 2027"],
  ["en-US", "A, B, C", "A, B, or C", "Mar 3, 2027"],
  ["ja", "A、B、C", "A、B、またはC", "2027/03/03"],
  ["zh-CN", "A、B、C", "A、B或C", "2027年3月3日"],
  ["ko", "A, B 및 C", "A, B 또는 C", "2027. 3. 3."],
])("%s writes its own lists and dates", (name, list, anyOf, day) => {
  const t = createTranslator(name, {});
  expect([t.list([..."ABC"]), t.anyOf([..."ABC"]), t.day("2027-03-03")]).toEqual([
    list,
    anyOf,
    day,
  ]);
});

const countsOf = (name: string, key: MessageKey) =>
  [1, 2, 5, 21].map((count) => languages.of(name)(key, { count }));

test("Russian and Polish plurals are right at 1, 2, 5 and 21", () => {
  expect(countsOf("ru", "simon.score")).toEqual(["1 раунд", "2 раунда", "5 раундов", "21 раунд"]);
  expect(countsOf("ru", "match3.score")).toEqual(["1 очко", "2 очка", "5 очков", "21 очко"]);
  expect(countsOf("pl", "simon.score")).toEqual(["1 runda", "2 rundy", "5 rund", "21 rund"]);
  expect(countsOf("pl", "match3.score")).toEqual([
    "1 punkt",
    "2 punkty",
    "5 punktów",
    "21 punktów",
  ]);
});

test("each language goes by its own name", () => {
  expect(["fr", "ru", "zh-CN", "zh-TW"].map((name) => languages.ownName(name))).toEqual([
    "Français",
    "Русский",
    "简体中文",
    "繁體中文",
  ]);
});

test("the American messages differ from the British in their spelling alone", () => {
  const { [ABOUT]: _, ...messages } = american;
  for (const [key, message] of Object.entries(messages))
    expect(message).toBe(english[key].replace(/(?<!\{)\b(colo|neighbo)ur/gi, "$1r"));
  expect(languages.of("en-US")("simon.howTo")).toContain("colors");
});

test.each([
  ["de", { "typed.up": "hoch, nach oben" }, "d4  NACH Oben", "d4 up"],
  ["tr", { "typed.up": "yukarı" }, "D4 YUKARI", "D4 up"],
  ["fr", { "typed.left": "à gauche" }, "D4 a gauche", "D4 left"],
  ["ja", { "typed.down": "下、した" }, "Ｄ４下", "D4down"],
  ["ja", {}, "Ｄ４、Ｄ５", "D4,D5"],
  ["ru", { "typed.down": "вниз" }, "с4 ВНИЗ", "C4 down"],
  ["it", { "typed.and": "e" }, "3 e 7", "3 and 7"],
  ["it", { "typed.and": "e" }, "e4 E5", "e4 E5"],
  ["zh-CN", { "typed.and": "和" }, "３和７", "3and7"],
])("in %s with %o, %s is read as %s", (name, words, typed, read) => {
  expect(inEnglishWords(createTranslator(name, words, languages.of()), typed)).toBe(read);
});

test.each(languages.names)("every typed word of %s is understood, in either case", (name) => {
  const t = languages.of(name);
  for (const word of TYPED_WORDS) {
    for (const own of spellingsIn(t(`typed.${word}`))) {
      expect(inEnglishWords(t, own)).toBe(word);
      expect(inEnglishWords(t, `D4 ${own.toLocaleUpperCase(name)}`)).toBe(`D4 ${word}`);
    }
  }
});

test("all the languages in use add at most 10 MiB", () => {
  const script = [
    "--expose-gc",
    "--max-semi-space-size=1",
    "--import",
    "tsx",
    "scripts/languages/memory.ts",
  ];
  const { heap, resident } = JSON.parse(
    execFileSync(process.execPath, script, { encoding: "utf8" }),
  );
  expect(Math.max(heap, resident)).toBeLessThanOrEqual(10);
});
