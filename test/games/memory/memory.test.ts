import { ButtonStyle } from "discord-api-types/v10";
import { describe, expect, test } from "vitest";
import { memory } from "../../../src/games/memory/index.ts";
import { perfectTaps } from "../../support/pairs.ts";
import { DUEL, DUELLISTS, MEMORY_ROWS, Table } from "../pairs/table.ts";

const deal = (mode = "classic") => new Table(memory, { options: { mode } }, MEMORY_ROWS);
const misses = (amount: number) => Array.from({ length: amount }, () => [7, 8]).flat();
const ALL_PAIRS = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((tile) => [tile, tile + 8]);

test("deals four rows of four, labelled 1 to 16, in classic mode", () => {
  const table = new Table(memory);
  expect(table.state.board.map((row) => row.length)).toEqual([4, 4, 4, 4]);
  expect(table.state.board.flat().sort()).toEqual(MEMORY_ROWS.join(" ").split(" ").sort());
  expect(table.buttons().map(({ label }) => label)).toEqual([
    ..."1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16".split(" "),
    "Type position",
    "Quit",
  ]);
  expect(table.text()).toContain("0 of 3 pairs · 9 tries left");
});

test("a miss is shown and named until the next pick", () => {
  const table = deal().press(1, 2);
  expect(table.tile(1)).toMatchObject({ emoji: { name: "🦊" }, style: ButtonStyle.Danger });
  expect(table.text()).toContain("Miss: **Fox** at 1, **Panda** at 2.");
  table.press(2);
  expect(table.tile(1)).toMatchObject({ label: "1", emoji: undefined });
  expect(table.tile(2)).toMatchObject({ emoji: { name: "🐼" }, disabled: undefined });
});

describe("classic", () => {
  test("is won on the ninth try, and lists the pairs in the order found", () => {
    const table = deal().press(3, 11, ...misses(6), 1, 9, 2, 10);
    expect(table.result).toMatchObject({ outcome: "won", variant: "classic", score: 9 });
    expect(table.result?.ranked).toBe(true);
    expect(table.text()).toContain("**You won** in 9 tries!\nMatched: Whale, Fox, Panda.");
  });

  test("is lost when the ninth try leaves a pair to find", () => {
    const table = deal().press(...misses(7), 1, 9);
    expect(table.text()).toContain("1 of 3 pairs · 1 try left");
    expect(table.press(2, 10).result).toMatchObject({ outcome: "lost", ranked: false });
    expect(table.text()).toContain("**You lost**: all 9 tries are used.");
  });
});

test("quitting an untouched board is no loss", () => {
  expect(deal().press("quit").text()).not.toContain("You lost");
  expect(deal().press(1, 2, "quit").text()).toContain("You lost");
});

test("a fair deal of classic gives perfect memory's tries for three pairs", () => {
  const table = new Table(memory, { isFair: true, slot: "party", options: { mode: "classic" } });
  const { result } = table.press(...perfectTaps(table.state));
  expect(table.text()).toContain(`perfect memory takes ${result?.score} tries`);
});

describe("nine tiles", () => {
  test("has its rule on the board", () => {
    expect(deal("nine-tiles").text()).toContain("Find 3 pairs. Turn only 9 tiles.");
  });

  test("locks the unseen tiles after the ninth, and is won among the rest", () => {
    const table = deal("nine-tiles").press(1, 2, 3, 4, 5, 6, 9, 10);
    expect(table.text()).toContain("1 new tile left");
    table.press(11);
    const tiles = table.buttons().slice(0, 16);
    const open = tiles
      .filter(({ disabled, label }) => label && !disabled)
      .map(({ label }) => label);
    expect(open).toEqual(["1", "2", "3", "4", "5", "6", "9", "10"]);
    table.press(3, 1, 9, 2, 10);
    expect(table.result).toMatchObject({ outcome: "won", variant: "nine-tiles", score: 7 });
  });

  test("is lost at the ninth tile, even in the middle of a try", () => {
    const table = deal("nine-tiles").press(1, 9, 2, 10, 3, 4, 5, 6, 7);
    expect(table.result).toMatchObject({ outcome: "lost", ranked: false });
    expect(table.text()).toContain("your 9 tiles hold 2 pairs, and it takes 3");
    expect(table.text()).not.toContain("Flawless");
  });

  test("does not count tiles turned again, nor limit the tries", () => {
    expect(
      deal("nine-tiles")
        .press(...misses(20))
        .text(),
    ).toContain("7 new tiles left");
  });

  test("does not call a tile forgotten when no new one could be turned", () => {
    const table = deal("nine-tiles").press(1, 9, 2, 10, 3, 4, 11, 5, 6, 4);
    expect(table.state.forgotten).toEqual([3]);
  });
});

describe("the full board", () => {
  test("takes all eight pairs, and compares the win with perfect memory", () => {
    const table = deal("full").press(...ALL_PAIRS);
    expect(table.result).toMatchObject({ outcome: "won", variant: "full", score: 8 });
    expect(table.text()).toContain(
      "Flawless: you forgot nothing.\n-# You saw 16 tiles. Perfect memory averages 12.39 tries for a win.",
    );
  });

  test("counts a missed twin and a tile turned again for nothing, each once", () => {
    const table = deal("full").press(1, 2, 9, 3, 9, 4, 5, 2, "quit");
    expect(table.state.forgotten).toEqual([1, 2]);
    expect(table.text()).toContain("You saw 6 tiles and forgot 2.");
  });

  test("has a short picture with a square for each try", () => {
    const picture = (...tiles: number[]) => deal("full").press(...tiles, "quit").result?.picture;
    expect(picture(1, 9, 7, 8)).toBe("🟩🟨");
    expect(picture(7, 8, 15, 1, 2, 10)).toBe("🟨🟥🟩");
    expect(picture(...misses(40), 1, 9)).toBe(`🟨${"🟥".repeat(19)}🟩➕`);
  });

  test("is the daily, whatever mode is asked for", () => {
    const table = new Table(memory, { slot: "daily", options: { mode: "classic" } });
    expect(table.state.mode).toBe("full");
  });
});

describe("a duel", () => {
  test("passes the turn on a miss and keeps it on a match", () => {
    const table = new Table(memory, DUEL, MEMORY_ROWS);
    const seatAfter = (...tiles: number[]) => memory.turns?.seat(table.press(...tiles).state);
    expect([seatAfter(1, 9), seatAfter(2), seatAfter(3), seatAfter(2, 10, 3, 11)]).toEqual([
      0, 0, 1, 1,
    ]);
    expect(memory.turns?.points(table.state)).toEqual([1, 2]);
    expect(table.text(DUELLISTS)).toContain("Ann: 1 pair\n\\*Bo\\*: 2 pairs");
  });

  test("ends unranked, and leaves the verdict to the duel", () => {
    const table = new Table(memory, DUEL, MEMORY_ROWS).press(...ALL_PAIRS);
    expect(table.result).toMatchObject({ variant: "full", ranked: false });
    expect(table.text(DUELLISTS)).not.toContain("You");
    expect(new Table(memory, DUEL).press("quit").text(DUELLISTS)).not.toContain("You");
  });
});
