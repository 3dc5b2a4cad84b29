import { describe, expect, test } from "vitest";
import { concentration } from "../../../src/games/concentration/index.ts";
import { input, seeded, t } from "../../support/games.ts";
import { CARD_ROWS, DUEL, DUELLISTS, Table } from "../pairs/table.ts";

const deal = () => new Table(concentration, {}, CARD_ROWS);
const ALL_PAIRS = [1, 6, 2, 7, 3, 8, 4, 9, 5, 10];
const labels = (table: ReturnType<typeof deal>) =>
  table
    .buttons()
    .slice(0, 10)
    .map(({ label, emoji }) => `${label}${emoji?.name ?? ""}`)
    .join(" ");

test("deals five different ranks twice in two rows, drawing evenly on all thirteen", () => {
  const deals = 1300;
  const counts = new Map<string, number>();
  for (let seed = 0; seed < deals; seed++) {
    const { board } = new Table(concentration, { random: seeded(seed) }).state;
    const ranks = [...new Set(board.flat())];
    expect(board.map((row) => row.length)).toEqual([5, 5]);
    expect(board.flat().sort()).toEqual([...ranks, ...ranks].sort());
    for (const rank of ranks) counts.set(rank, (counts.get(rank) ?? 0) + 1);
  }
  expect([...counts.keys()].sort().join("")).toBe("023456789AJKQ");
  for (const drawn of counts.values()) expect(Math.abs(drawn - 500)).toBeLessThan(70);
});

test("a card shows its position when down, and its rank and a suit when up", () => {
  expect(labels(deal().press(1, 2))).toBe("K♠ 0♠ 3 4 5 6 7 8 9 10");
});

test("the score is the number of tries", () => {
  const table = deal().press(1, 2, 1, 3, 1, 4, ...ALL_PAIRS);
  expect(table.result).toMatchObject({ outcome: "won", score: 8, ranked: true });
  expect(table.text()).toContain("**You won** in 8 tries!");
  expect(table.text()).toContain("Perfect memory averages 7.55 tries for a win.");
});

describe("the cheat", () => {
  test("shows every card until the next pick, and costs no try", () => {
    const table = deal();
    table.type(" 99 ");
    expect(labels(table)).toBe("1: K 2: 0 3: 2 4: A 5: 7 6: K 7: 0 8: 2 9: A 10: 7");
    expect(table.tile(4).disabled).toBeUndefined();
    table.type("11");
    expect(labels(table)).toContain("4: A");
    expect(labels(table.press(1))).toBe("K♠ 2 3 4 5 6 7 8 9 10");
    expect(table.text()).toContain(
      "Practice\nMatch cards of the same rank.\n0 of 5 pairs · 0 tries",
    );
  });

  test("keeps the first card of a try", () => {
    const table = deal().press(1);
    table.type("99");
    expect(table.press(6).state).toMatchObject({ matches: ["K"], tries: 1 });
  });

  test("leaves a win unranked, and says so", () => {
    const table = deal();
    table.type("99");
    table.press(...ALL_PAIRS);
    expect(table.result).toMatchObject({ outcome: "won", score: 5, ranked: false });
    expect(table.text()).toContain("A practice game sets no best.");
    expect(table.text()).not.toContain("Flawless");
  });

  test("has to be typed, and on its own", () => {
    const table = deal();
    expect(table.type("1 99")).toContain("on its own");
    expect(table.send(input("99"))).toContain("out of range");
    expect(table.state).toEqual(deal().state);
  });

  test.each([{ slot: "daily" } as const, { slot: "party" } as const, DUEL])(
    "is refused in a $slot",
    (changes) => {
      expect(new Table(concentration, changes).type("99")).toContain("only in a solo game");
    },
  );

  test("is explained in the help, with the 0", () => {
    expect(t(concentration.help)).toMatch(/\*\*0\*\* stands for ten.*\*\*99\*\*/s);
  });
});

test("a duel shows each player's pairs and no verdict", () => {
  const table = new Table(concentration, DUEL, CARD_ROWS).press(1, 6, 2, 3, ...ALL_PAIRS.slice(2));
  expect(concentration.turns?.points(table.state)).toEqual([1, 4]);
  expect(table.text(DUELLISTS)).toContain("Ann: 1 pair\n\\*Bo\\*: 4 pairs");
  expect(table.text(DUELLISTS)).not.toContain("You");
});
