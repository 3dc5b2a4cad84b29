import { describe, expect, it } from "vitest";
import { listRunnables } from "../../playground/web/page/commands/catalogue.ts";
import { parseLine, type Vocabulary } from "../../playground/web/page/commands/parse.ts";
import { suggest } from "../../playground/web/page/commands/suggest.ts";

const description = "Words";
const STYLES = [
  { name: "Flashing pads", value: "lights" },
  { name: "One line", value: "strip" },
];
const FILE = { type: 11, name: "file", description, required: true };

const vocabulary: Vocabulary = {
  people: [{ id: "7", name: "Ben", isBot: false, managesServer: false }],
  files: ["my scores.csv"],
  runnables: listRunnables([
    {
      name: "play",
      description,
      options: [
        { type: 3, name: "style", description, choices: STYLES },
        { type: 5, name: "private", description },
        { type: 4, name: "kinds", description, min_value: 5, max_value: 8 },
        { type: 6, name: "opponent", description },
        { type: 3, name: "note", description, max_length: 12 },
      ],
    },
    {
      name: "scores",
      description,
      options: [{ type: 1, name: "import", description, options: [FILE] }],
    },
  ]),
};

describe("a typed command", () => {
  it.each([
    ["/play", {}],
    ["/play style:strip private:false", { style: "strip", private: false }],
    ["/PLAY style: flashing pads kinds:6", { style: "lights", kinds: 6 }],
    ["/play opponent:@ben note:at ten: go", { opponent: "7", note: "at ten: go" }],
  ])("reads %s", (line, values) => {
    expect(parseLine(line, vocabulary)).toEqual({ path: "play", values, files: {} });
  });

  it("reads a subcommand with a file", () => {
    expect(parseLine("/scores import file:my scores.csv", vocabulary)).toEqual({
      path: "scores import",
      values: {},
      files: { file: "my scores.csv" },
    });
  });

  it.each([
    ["hello", "Only slash commands"],
    ["/player", "no command /player"],
    ["/play strip", "“strip” is not an option"],
    ["/play style:disco", "one of these: lights, strip"],
    ["/play kinds:5.5", "a whole number"],
    ["/play kinds:4", "at least 5"],
    ["/play kinds:9", "at most 8"],
    ["/play kinds:5 kinds:6", "given twice"],
    ["/play note:", "needs a value"],
    ["/play note:far too many words", "at most 12 characters"],
    ["/scores import", "needs the option file"],
    ["/scores import file:other.csv", "needs a file"],
  ])("refuses %s", (line, cause) => {
    expect(parseLine(line, vocabulary)).toEqual({ problem: expect.stringContaining(cause) });
  });
});

describe("suggestions", () => {
  it.each([
    ["/", "/play "],
    ["/imp", "/scores import "],
    ["/play pr", "/play private:"],
    ["/play style:st", "/play style:strip "],
    ["/play style:strip op", "/play style:strip opponent:"],
    ["/play opponent:", "/play opponent:@Ben "],
    ["/scores import", "/scores import file:"],
  ])("completes %s on Enter", (line, completed) => {
    const { items, completes } = suggest(line, vocabulary);
    expect([completes, items[0]?.line]).toEqual([true, completed]);
  });

  it.each(["/play", "/play ", "/play style:strip", "/play kinds:6 "])(
    "leaves Enter to send %s",
    (line) => expect(suggest(line, vocabulary).completes).toBe(false),
  );

  it("offers only the options that are left", () => {
    const { items } = suggest("/play style:strip kinds:6 ", vocabulary);
    expect(items.map(({ label }) => label)).toEqual(["private", "opponent", "note"]);
  });
});
