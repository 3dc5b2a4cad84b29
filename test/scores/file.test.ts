import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readScores } from "../../src/features/score-files/read.ts";
import { writeScores } from "../../src/features/score-files/write.ts";
import { type Entry, mergeEntries } from "../../src/games/concentration/scores.ts";
import { checkName, nameKey } from "../../src/lib/names.ts";
import { SEEDED, saying } from "../support/games.ts";

const read = (text: string) => readScores(Buffer.from(text));
const oneGame = (name: string, best: number): Entry => ({ name, best, latest: best, played: 1 });
const TABLE: Entry[] = [
  { name: "Zoë", best: 6, latest: 9, played: 4 },
  { name: "Lee, Ann 2", best: 7, latest: 7, played: 1 },
  { name: "=1+1", best: null, latest: 5, played: 2 },
];

const awkward = fc.constantFrom(..."=+-@'\",; 07aé李＝".split(""), "Name", "best", "🙂");
const anyName = fc
  .oneof(fc.string({ unit: awkward, maxLength: 6 }), fc.string({ unit: "grapheme" }))
  .map(checkName)
  .filter((checked) => "name" in checked)
  .map(({ name }) => name);
const anyScore = fc.option(fc.integer({ min: 5, max: 500 }));
const anyTable = fc.uniqueArray(
  fc.record({ name: anyName, best: anyScore, latest: anyScore, played: fc.nat(5000) }),
  { minLength: 1, selector: ({ name }) => nameKey(name) },
);

describe("the saved file", () => {
  test("has a byte-order mark, headings and CRLF", () => {
    expect(writeScores(TABLE).toString()).toBe(
      '\ufeff"Name","Best","Latest","Games played"\r\n"Zoë",6,9,4\r\n"Lee, Ann 2",7,7,1\r\n"\'=1+1",,5,2\r\n',
    );
  });

  test("has no cell that starts a formula", () => {
    const property = fc.property(anyTable, (entries) => {
      const cells = parse(writeScores(entries), { bom: true }).flat();
      expect(cells.filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
    });
    fc.assert(property, SEEDED);
  });

  test("keeps a name such as 007 from becoming a number", () => {
    expect(writeScores([oneGame("007", 5)]).toString()).toContain('"\'007"');
  });

  test("reads back as the same table", () => {
    const property = fc.property(anyTable, (entries) => {
      expect(readScores(writeScores(entries))).toEqual({ entries });
    });
    fc.assert(property, { ...SEEDED, numRuns: 400 });
  });
});

test.each([
  ["semicolons", "Name;Best;Latest;Games played\nZoë;6;9;4\nLee, Ann 2;7;7;1\n'=1+1;;5;2"],
  ["tabs", "Name\tBest\tLatest\tGames played\nZoë\t6\t9\t4\nLee, Ann 2\t7\t7\t1\n=1+1\t\t5\t2\n"],
  [
    "a title, empty rows and a spare column",
    '\ufeffOur scores, 2026;;;;\r\n;;;;\r\n\r\nName;Best;Latest;Games played;\r\nZoë;6;9;4;\r\n;;;;\r\n"Lee, Ann 2";7;7;1;\r\n\'=1+1;;5;2;\r\n;;;;\r\n',
  ],
  [
    "columns moved, added and formatted",
    'Rank,GAMES PLAYED,name,Latest,Best\n1,4,Zoë,9.0,6.00\n2,1,"Lee, Ann 2",7,7\n3,2,\'=1+1,5,\n',
  ],
  [
    "the headings sorted in among the rows",
    "Zoë;6;9;4\nLee, Ann 2;7;7;1\nName;Best;Latest;Games played\n'=1+1;;5;2",
  ],
])("a spreadsheet's copy with %s is the same table", (_form, text) => {
  expect(read(text)).toEqual({ entries: TABLE });
});

describe("name and score lines", () => {
  test.each([
    ["Ann 7", "Ann"],
    ["  Ann   Lee    7  ", "Ann Lee"],
    ["Agent 47 7", "Agent 47"],
    ["Agent 47,7", "Agent 47"],
    ["42 7", "42"],
    ["李\u3000７", "李"],
    ["Lee, Ann 7", "Lee, Ann"],
    ['"Lee, Ann" 7', "Lee, Ann"],
    ['Ann "Ace" Lee 7', 'Ann "Ace" Lee'],
    ["Ann Lee\t\t7", "Ann Lee"],
    ["Ann Lee, 7", "Ann Lee"],
    ['"Lee, Ann";7', "Lee, Ann"],
    ["name score\nAnn 7", "Ann"],
  ])("%j is %s with 7", (text, name) => {
    expect(read(text)).toEqual({ entries: [oneGame(name, 7)] });
  });

  test("a name given twice is listed once, with the better score", () => {
    expect(read("Ann 7\nBo 8\nANN 9")).toEqual({
      entries: [{ name: "Ann", best: 7, latest: 9, played: 1 }, oneGame("Bo", 8)],
    });
  });
});

test.each([
  ["Ann 7\n\nBo seven", "Line 3: the score “seven” is not a whole number"],
  ["Ann 7\r\nBo\r\n", "Line 2: “Bo” has no score."],
  ["Ann 4", "Line 1: the score “4” is impossible: the lowest is 5."],
  ["Ann 7.5", "is not a whole number"],
  ["Ann 1000000", "is over 999,999"],
  [`${"x".repeat(21)} 7`, "Line 1: the name is longer than 20 characters."],
  ["Title\n\nName,Best\n,7", "Line 4: the name is empty."],
  ["Name,Best,Latest\nAnn,7,x", "Line 2: the latest score “x” is not a whole number"],
  ["Name;Best;Games played\nAnn;7;1.000", "Line 2: games played “1\\.000” is not a whole number"],
  ["Name,Best\nLee, Ann,7", "Line 2: it has more cells than there are headings."],
  ["Name,Latest,Games played\nAnn,7,1", "Line 1: the Name or the Best column is missing."],
  ["Ann,7,9,3", "Line 1: it holds more than a name and a score."],
  ['Ann 7\n"Bo 8\nCy 9', "Line 2: a quotation mark is opened and never closed."],
  ["Name,Best\nAnn,7\nBo,8\nTotal,15", "Line 4: “Total” is a row of totals."],
  ["", "The file holds no scores."],
  ["Name,Best\n", "The file holds no scores."],
])("%j is refused: %s", (text, fault) => {
  expect(read(text)).toEqual({ fault: saying(fault) });
});

test("a player may be called Total", () => {
  expect(read("Ann 7\nBo 8\nTotal 9")).toMatchObject({ entries: { 2: oneGame("Total", 9) } });
  expect(read("Ann 7\nTotal 7")).toMatchObject({ entries: { 1: oneGame("Total", 7) } });
});

test("another encoding is refused rather than garbled", () => {
  expect(readScores(Buffer.from("Zoë 7", "latin1"))).toEqual({
    fault: saying("save it as “CSV UTF-8”"),
  });
});

test("an old copy of a player's line takes nothing from the present one", () => {
  const present = { name: "Ann", best: 6, latest: 9, played: 5 };
  expect(mergeEntries(present, { name: "ANN", best: 7, latest: 8, played: 2 })).toEqual(present);
  expect(mergeEntries(present, present)).toEqual(present);
});
