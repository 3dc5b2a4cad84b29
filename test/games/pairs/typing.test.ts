import { expect, test } from "vitest";
import { memory } from "../../../src/games/memory/index.ts";
import { input, saying } from "../../support/games.ts";
import { MEMORY_ROWS, Table } from "./table.ts";

const deal = (mode = "full") => new Table(memory, { options: { mode } }, MEMORY_ROWS);

test("the button asks a question and the answer is a pick", () => {
  const table = deal();
  expect(memory.play(table.state, input("type"))).toMatchObject({
    ask: { label: saying("Position, 1 to 16") },
  });
  table.type(" 12 ");
  expect(table.state).toEqual(deal().press(12).state);
});

test.each([
  "3 12",
  "  3    12 ",
  "3,12",
  "3, 12.",
  "3;12",
  "3-12",
  "3 - 12",
  "3/12",
  "3.12",
  "3\t12",
  "3\n12",
  "3 and 12",
  "(3 & 12)",
  "03 012",
  "３、１２",
])("%j is a whole try", (typed) => {
  const table = deal();
  expect(table.type(typed)).toBeUndefined();
  expect(table.state).toEqual(deal().press(3, 12).state);
});

test.each([
  ["", "Nothing was typed"],
  ["fox", "“fox” is not a number"],
  ["3 x", "“x” is not a number"],
  ["1e1", "“1e1” is not a number"],
  ["@**", "“\\@\\*\\*” is not a number"],
  ["0", "0 is out of range: the tiles are 1 to 16"],
  ["-3", "-3 is out of range"],
  ["17", "17 is out of range"],
  ["99", "99 is out of range"],
  ["100000000000000000000000", "100000000000000000000000 is out of range"],
  ["3 17", "17 is out of range"],
  ["9", "already matched"],
  ["3 1", "already matched"],
  ["3 3", "already the first tile of this try"],
  ["2 3 4", "That is 3 positions"],
])("%j is refused by its cause and costs nothing", (typed, cause) => {
  const table = deal().press(1, 9);
  expect(table.type(typed)).toContain(cause);
  expect(table.state).toEqual(deal().press(1, 9).state);
});

test("with a tile up, only one other position is taken", () => {
  const table = deal().press(3);
  expect(table.type("3")).toContain("already the first tile");
  expect(table.type("4 5")).toContain("type just one more");
  expect(table.type("11")).toBeUndefined();
  expect(table.state.matches).toEqual(["Whale"]);
});

test("the tiles of a miss can be typed again", () => {
  const table = deal().press(1, 2);
  expect(table.type("2 1")).toBeUndefined();
  expect(table.state.tries).toBe(2);
});

test("typing a ninth and a tenth tile does not tell whether the ninth would lose", () => {
  const eightSeen = () => deal("nine-tiles").press(1, 9, 2, 10, 3, 4, 5, 6);
  expect(eightSeen().type("7 16")).toContain("16 is locked");
  expect(eightSeen().type("11 16")).toContain("16 is locked");
});

test("a second position is dropped when the first ends the game", () => {
  const table = deal("nine-tiles").press(1, 2, 3, 4, 5, 6, 7, 8);
  table.type("9 1");
  expect(table.result?.outcome).toBe("lost");
  expect(table.state.matches).toEqual([]);
});

test.each(["", "x", "1.5", "0", "17", "-1"])("the odd button %j is refused", (action) => {
  expect(deal().send(input(action))).toMatch(/not part of this game|out of range/);
});
