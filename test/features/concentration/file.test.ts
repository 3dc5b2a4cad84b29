import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  HIGHEST_NUMBER,
  MAX_FILE_BYTES,
  MAX_FILLED_LINES,
  MAX_LINES,
  PLAYERS_A_FILE,
} from "../../../src/features/concentration/score-file/format.ts";
import { readScores } from "../../../src/features/concentration/score-file/read.ts";
import {
  joinLines,
  sortScoreLines,
  toSortKey,
  writeLines,
  writeScoreFiles,
} from "../../../src/features/concentration/score-file/write.ts";
import { type Entry, mergeEntries } from "../../../src/games/concentration/scores.ts";
import { checkName, MAX_NAME_UNITS, nameKey } from "../../../src/lib/names.ts";
import { SEEDED, saying } from "../../support/games.ts";

function read(text: string | Buffer) {
  const reading = readScores(Buffer.from(text));
  return "fault" in reading ? reading : { entries: reading.entries };
}
const writeScores = (entries) => joinLines(writeLines(entries));
const KEY = "k0123456789abcdef";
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
  fc.record({
    name: anyName,
    best: anyScore,
    latest: anyScore,
    played: fc.nat(5000),
    key: fc.constantFrom(KEY, "guest", undefined),
  }),
  { minLength: 1, selector: ({ name }) => nameKey(name) },
);

describe("the saved file", () => {
  test("has a byte-order mark, headings and CRLF", () => {
    const entries = TABLE.map((entry, index) => ({ ...entry, key: index ? "guest" : KEY }));
    expect(writeScores(entries).toString().split("\r\n")).toEqual([
      '\ufeff"Name","Best","Latest","Games played","Key"',
      `"Zoë",6,9,4,"${KEY}"`,
      '"Lee, Ann 2",7,7,1,"guest"',
      '"\'=1+1",,5,2,"guest"',
      "",
    ]);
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
      expect(read(writeScores(entries))).toEqual({ entries });
    });
    fc.assert(property, { ...SEEDED, numRuns: 400 });
  });

  test("reads back after a spreadsheet with semicolons has taken each line for one cell", () => {
    const entries = ["Zoë", "Lee, Ann", "a;b", 'Ann "Ace"'].map((name) => ({
      ...oneGame(name, 7),
      key: KEY,
    }));
    const lines = writeScores(entries).toString().slice(1).trim().split("\r\n");
    // Excel takes the quotation marks off the first field, and keeps the rest as text.
    const cells = lines.map((line) =>
      line.replace(/^"((?:[^"]|"")*)"/, (_, name) => name.replaceAll('""', '"')),
    );
    for (const rows of [cells, lines])
      expect(
        read(
          stringify(
            rows.map((cell) => [cell]),
            { bom: true, delimiter: ";" },
          ),
        ),
      ).toEqual({ entries });
  });

  test.each(["Summer", "Total"])(
    "loads with a player called %s whose score is the others' sum",
    (name) => {
      const entries = [oneGame("Zoë", 5), oneGame("Benny", 7), oneGame(name, 12)];
      const keyed = entries.map((entry) => ({ ...entry, key: "guest" }));
      const firstRelease = `\ufeff"Name","Best","Latest","Games played"\r\n"Zoë",5,5,1\r\n"Benny",7,7,1\r\n"${name}",12,12,1\r\n`;
      expect(read(writeScores(keyed))).toEqual({ entries: keyed });
      expect(read(firstRelease)).toEqual({ entries });
    },
  );

  test("is within an import's limits, whatever the names and numbers", () => {
    const most = HIGHEST_NUMBER;
    const longest = {
      name: "李".repeat(MAX_NAME_UNITS),
      best: most,
      latest: most,
      played: most,
      key: KEY,
    };
    const headings = writeScores([]).length;
    const line = writeScores([longest]).length - headings + "'".length;
    expect(headings + PLAYERS_A_FILE * line).toBeLessThan(MAX_FILE_BYTES);
    expect(PLAYERS_A_FILE).toBeLessThan(MAX_FILLED_LINES);
    expect(read(writeScores([{ ...longest, name: "Ann", played: most + 1 }]))).toMatchObject({
      entries: [{ played: most }],
    });
  });

  test("is split when the table is too long for one, with the best players first", async () => {
    const lines = Array.from({ length: PLAYERS_A_FILE + 1 }, (_, at) => ({
      ...oneGame(`p${at}`, at === 0 ? 9 : 7),
      at,
    }));
    const order = sortScoreLines([Buffer.from(JSON.stringify(lines.map(toSortKey)))]);
    const files = await writeScoreFiles(writeLines(lines), order);
    expect(order).toHaveLength(lines.length);
    expect(files.map(({ name }) => name)).toEqual([
      "concentration-scores.csv",
      "concentration-scores-2.csv",
    ]);
    expect(read(files[1].data)).toEqual({ entries: [oneGame("p0", 9)] });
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
    "each line saved as one cell",
    '"Name,""Best"",""Latest"",""Games played"""\r\nZoë,6,9,4\r\nLee, Ann 2,7,7,1;;\r\n"\'=1+1,,5,2"\r\n',
  ],
  [
    "full-width commas",
    "Name，Best，Latest，Games played\nZoë，6，9，4\nLee, Ann 2，7，7，1\n=1+1，，5，2",
  ],
  [
    "the headings sorted in among the rows",
    "Zoë;6;9;4\nLee, Ann 2;7;7;1\nName;Best;Latest;Games played\n'=1+1;;5;2",
  ],
])("a spreadsheet's copy with %s is the same table", (_form, text) => {
  expect(read(text)).toEqual({ entries: TABLE });
});

test.each([
  "Name,Score,Best\nAnn,9,6",
  "Player,Name,Best\n1,Ann,6",
  "Username,Score\nAnn,6",
  "Name,Attempts\nAnn,6",
  "Rank;Player name;Best score;Notes, if any\n1;Ann;6;good, quick",
  'Best, Name\n6, "Ann"',
  "sep=;\nName;Best\nAnn;6\nName;Best",
])("the table %j gives Ann a best of 6", (text) => {
  expect(read(text)).toEqual({ entries: [oneGame("Ann", 6)] });
});

test("a reading says which columns it used, and what it left out", () => {
  expect(readScores(Buffer.from("Club night\nPlayer,NAME,Score,Best\n1,Ann,9,6"))).toMatchObject({
    columns: {
      used: [
        { field: "name", heading: "NAME" },
        { field: "best", heading: "Best" },
      ],
      ignored: ["Player", "Score"],
      titleLines: 1,
    },
  });
});

test("blank lines and spare headings in any number are passed over", () => {
  const blanks = "\n".repeat(65_000);
  expect(read(`${blanks}Ann 7`)).toEqual({ entries: [oneGame("Ann", 7)] });
  expect(read(`Name,Best${blanks}Ann,x`)).toEqual({ fault: saying("Line 65,001: the score “x”") });
  const wide = `${"x,".repeat(16_000)}Name,Best\n`;
  expect(read(wide + "a\n".repeat(8000))).toEqual({ fault: saying("Line 2: the name is empty") });
  expect(read(`Name,Best${",x".repeat(16_000)}\n${"a,7\n".repeat(8000)}`)).toEqual({
    entries: [oneGame("a", 7)],
  });
  expect(read(`Name,Best${",".repeat(300_000)}`)).toEqual({
    fault: saying("Line 1: it is longer"),
  });
  expect(read("a 7\n".repeat(MAX_FILLED_LINES + 1))).toEqual({
    fault: saying("more than 30,000 lines"),
  });
  expect(read("a 7\n".repeat(MAX_LINES + 1))).toEqual({ fault: saying("more than 100,000 lines") });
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
    ["Player name: Best score\nAnn: 7", "Ann"],
    ["Ann: 7", "Ann"],
    ["Ann:7", "Ann"],
    ["李，７", "李"],
    ["李：7", "李"],
    ["Ann - 7", "Ann"],
    ["Ann = 7", "Ann"],
    ["1. Ann 7", "Ann"],
    ["12) Ann Lee: 7", "Ann Lee"],
    ["- Ann 7", "Ann"],
    ['"1. Ann" 7', "1. Ann"],
    ["50 Cent 7", "50 Cent"],
    ['7, "Ann"', "Ann"],
    ["7;Ann Lee", "Ann Lee"],
    ['"Ann","7"', "Ann"],
    [",Ann,7,,", "Ann"],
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
  ["Name,Latest,Games played\nAnn,7,1", "Line 1: it holds no score, and no headings"],
  ["Name;Punkte\nAnn;6", "one for the score (Best, Best score, Score, Attempts, Tries)"],
  ["Spieler;Punkte\nAnn;6", "one heading for the name (Name, Player name, Username"],
  ["Name Best Latest Games\nAnn 6 9 14", "A table needs commas, semicolons or tabs"],
  ["Ann 6 9 14", "Line 1: it holds more than a name and a score."],
  ["1,Ann,6", "Line 1: it holds more than a name and a score."],
  ["Name,Score,Tries\nAnn,70,6", "Line 1: the columns “Score” and “Tries” could mean the same"],
  ['Name,Best\n\nAnn,7\n\n"Bo,8\nCy,9', "Line 5: a quotation mark is opened"],
  ['Name,Best\n\n"Ann\nLee",7\n \n\nBo,x', "Line 7: the score “x”"],
  [`Name,Best,Key\nAnn,7,guest\nBo,8,guest\n"Total",15,`, "Line 4: “Total” is a row of totals."],
  ["Ann,7,9,3", "Line 1: it holds more than a name and a score."],
  ['Ann 7\n"Bo 8\nCy 9', "Line 2: a quotation mark is opened"],
  ["Name,Best\nAnn,7\nBo,8\nTotal,15", "Line 4: “Total” is a row of totals."],
  ...["Summe", "Итог", "Total général", "合計："].map((label) => [
    `Name;Best\nAnn;7\nBo;8\n${label};15`,
    "is a row of totals.",
  ]),
  ["Name;Best;Games\nAnn;7;2\nBo;8;3\nErgebnis;;5", "Line 4: “Ergebnis” is a row of totals."],
  ["a 5\nb 6\nc 7\nd 8\ne 9\nYhteensä 35", "Line 6: “Yhteensä” is a row of totals."],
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
