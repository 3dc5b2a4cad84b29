import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ABOUT, checkLanguage } from "../../scripts/languages/findings.ts";
import { unusedAmong } from "../../scripts/languages/unused.ts";

const fileOf = (messages: object) =>
  JSON.stringify({ [ABOUT]: { status: "For a test.", glossary: {} }, ...messages }, null, 2);

const run = (...names: string[]) =>
  spawnSync(process.execPath, ["--import", "tsx", "scripts/languages/check.ts", ...names], {
    encoding: "utf8",
  });

test("every language passes the check", () => {
  const { stdout, status } = run();
  for (const line of stdout.split("\n")) if (line.includes("warning")) console.warn(line);
  expect({ status, errors: stdout.match(/.*error.*/g) }).toEqual({ status: 0, errors: null });
  expect(stdout).toContain("en: complete");
});

test("the check fails for a language that has no file", () => {
  expect(run("xx")).toMatchObject({ status: 1, stdout: expect.stringContaining("no file") });
});

test.each([
  ["de", "simon.round", "Runde {round", "not valid ICU"],
  ["de", "simon.rounds", "Runden", "no such key"],
  ["de", "simon.ready", 7, "must be text"],
  ["de", "simon.ready", " ", "empty"],
  ["de", "simon.ready", "Bereit, {name}?", "not a placeholder"],
  ["de", "simon.round", "Runde", "never shown"],
  ["de", "simon.round", "Runde {round}", "is a number"],
  ["de", "simon.due", "{colour, number}", "as in English"],
  ["de", "pairs.turnTwo", "Dreh zwei um.", "select, …} is missing"],
  ["de", "pairs.turnTwo", "{piece, select, karte {Karten} other {Steine}}", "must be card, other"],
  ["de", "saves.named", "**{name}", "not closed"],
  ["de", "router.unknown", "Tippe /hilfe.", "/help is missing"],
  ["fr", "match.wins", "{name} ! C'est l'{name}", "apostrophe"],
  [
    "pl",
    "simon.score",
    "{count, plural, one {# a} few {# b} other {# c}}",
    'lacks the form "many"',
  ],
  ["ja", "simon.score", "{count, plural, one {#} other {#}}", "never uses"],
  ["ru", "simon.score", "{count, plural, one {один} few {#} many {#} other {#}}", "1, 21, 31"],
  ["de", "help.description", "x".repeat(101), "101 characters"],
  ["de", "common.quit", "x".repeat(81), "a button takes 80"],
  ["de", "pairs.form.label", `${"x".repeat(44)} {last}`, "takes 45"],
  ["de", "daily.gameTitle", `${"x".repeat(70)}{game}`, "83 characters"],
  ["de", "typed.up", "hoch, H", "letter of a column"],
  ["de", "typed.up", "hoch, Down", 'also means "down"'],
  ["de", "typed.start", "s", 'also means "save"'],
  ["de", "typed.up", "hoch/oben", "made of letters"],
])("%s %s = %s is refused", (name, key, message, fault) => {
  expect(checkLanguage(name, fileOf({ [key]: message })).faults).toEqual([
    expect.stringContaining(fault),
  ]);
});

test("two typed words that differ only in an accent collide", () => {
  const { faults } = checkLanguage("es", fileOf({ "typed.up": "sube", "typed.hint": "súbe" }));
  expect(faults).toHaveLength(2);
});

test.each([
  ["german", fileOf({}), "not one of Discord's locales"],
  ["de", "{", "not JSON"],
  ["de", "{}", ABOUT],
  ["de", fileOf({ "common.quit": "a", "common.play": "b" }).replace("play", "quit"), "twice"],
])("a file %s that reads %s is refused", (name, json, fault) => {
  expect(checkLanguage(name, json).faults).toEqual([expect.stringContaining(fault)]);
});

test("a missing message is no fault, and a language may count where English does not", () => {
  const messages = {
    "simon.round": "{round, plural, =1 {Primeira rodada} one {Rodada #} other {Rodada #}}",
    "typed.and": "e",
  };
  const { faults, missing } = checkLanguage("pt-BR", fileOf(messages));
  expect(faults).toEqual([]);
  expect(missing).toContain("common.quit");
  expect(missing).not.toContain("simon.round");
});

test("a key is used by its whole name, or with a computed last part", () => {
  expect(unusedAmong(["common.quit", "simon.colour.red", "common.wave"])).toEqual(["common.wave"]);
});
