import { ButtonStyle } from "discord-api-types/v10";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { playPairs } from "../../../bench/simulation/pairs.ts";
import { concentration } from "../../../src/games/concentration/index.ts";
import { memory } from "../../../src/games/memory/index.ts";
import { listTiles } from "../../../src/games/pairs/board.ts";
import { findObstacle, listMarks, MARKS, pick } from "../../../src/games/pairs/rules.ts";
import { Played } from "../../features/review/support.ts";
import { anyRandom, input, SEEDED, seeded, t } from "../../support/games.ts";
import { findRules, perfectTaps } from "../../support/pairs.ts";
import { RULES, toLevel } from "./levels.ts";
import { DUEL, DUELLISTS, Table } from "./table.ts";

const count = (blocks) => blocks.reduce((sum, it) => sum + 1 + count(it.components ?? []), 0);

/** A level whose faces lie where the test puts them. */
function lay(game, settings, ...rows: string[]) {
  const table = new Table(game, { level: toLevel(game, settings) }, rows);
  table.state = { ...table.state, order: undefined };
  return table;
}

describe.each(RULES.map(([game, settings]) => [game.id, settings, game]))(
  "%s %j",
  (_, settings, game) => {
    const level = toLevel(game, settings);

    test("perfect play earns three stars on every deal, in the same number of tries", () => {
      const results = Array.from(
        { length: 25 },
        (_, seed) =>
          playPairs(level, "perfect", { deal: seeded(seed), luck: seeded(-seed) }).result,
      );
      const [{ score }] = results;
      for (const result of results)
        expect(result).toMatchObject({ outcome: "won", variant: "level", stars: 3, score });
      expect(t(game.levels.describeMark(level, 3))).toBe(`${score} tries or fewer`);
    });

    test("only a slip that the picture shows can cost a try", () => {
      const property = fc.property(
        anyRandom,
        fc.array(fc.nat(), { maxLength: 12 }),
        (random, taps) => {
          const table = new Table(game, { level, random });
          for (const tap of taps)
            table.send(input(String((tap % table.state.board.flat().length) + 1)));
          const { result, state } = table.press(...perfectTaps(table.state));
          const slips = [...listMarks(state)].filter((mark) => mark === MARKS.slip).length;

          expect(result.score).toBeLessThanOrEqual(state.par + slips);
        },
      );
      fc.assert(property, { ...SEEDED, numRuns: 15 });
    });

    test("its board keeps its shape and leaves room for a mode, and its coach replays it", async () => {
      const table = new Table(game, { level });
      const played = new Played(game, { level });
      const lines = () => table.text().replace(/[*#]/g, "").split("\n");
      const height = lines().length;
      for (const tile of perfectTaps(table.state)) {
        expect(lines()).toHaveLength(height);
        expect(lines().filter((line) => line.length > 36)).toEqual([]);
        expect(count(table.view())).toBeLessThanOrEqual(35);
        table.press(tile);
        played.play(tile);
      }
      expect(count(table.view())).toBeLessThanOrEqual(23);
      expect(table.text()).toContain("## ⭐⭐⭐");
      const { summary, comments } = await played.review();
      expect([summary.skill, comments.length]).toEqual([100, table.state.par]);
    });

    test("two players can share its board in turns", () => {
      const table = new Table(game, { ...DUEL, level });
      const { result, state } = table.press(...perfectTaps(table.state));
      expect(result).toMatchObject({ outcome: "won", ranked: false });
      expect(state.points[0] + state.points[1]).toBe(findRules(state).sets);
      expect(table.text(DUELLISTS)).not.toContain("⭐");
    });
  },
);

test.each([
  [memory, { triples: 3 }],
  [concentration, { pairs: 4, sum: 10, colour: "same" }],
])("knowing the order of the faces cannot beat par", (game, settings) => {
  const { state: start } = new Table(game, { level: toLevel(game, settings) });
  const rules = findRules(start);
  let states = [start];
  let fewest = Number.POSITIVE_INFINITY;
  const met = new Set<string>();
  while (states.length > 0) {
    states = states.flatMap((state) =>
      listTiles(state.board)
        .filter((tile) => tile <= state.seen.length + 1 && !findObstacle(state, rules, tile))
        .map((tile) => pick(state, rules, tile))
        .filter(({ outcome, tries, seen, matches, picked }) => {
          if (outcome) fewest = Math.min(fewest, tries);
          const key = [tries, seen.length, matches.toSorted(), "/", picked].join();
          return !outcome && tries < start.par && !met.has(key) && met.add(key);
        }),
    );
  }
  expect(fewest).toBe(start.par);
});

test("the board shows the best stars in reach, and the ending what the next one needs", () => {
  const table = lay(memory, { pairs: 2 }, "Fox Key Fox Key");
  expect(table.text()).toContain(
    "Find all 2 pairs.\n0 of 2 pairs · 0 tries\n-# ⭐⭐⭐ 3 tries or fewer",
  );
  expect(table.press(1, 2, 3, 2).text()).toContain("⭐⭐▫️ 5 tries or fewer");
  expect(table.press(1, 3, 2, 4).result).toMatchObject({ stars: 2, picture: "🟨🟥🟩🟩" });
  expect(table.text()).toContain(
    "## ⭐⭐▫️\n**You won** in 4 tries!\nNext: ⭐⭐⭐ 3 tries or fewer",
  );
});

test("any win earns a star, and giving up earns none", () => {
  const deal = () => lay(memory, { pairs: 2 }, "Fox Key Fox Key");
  expect(deal().press(1, 2, 1, 2, 1, 2, 1, 2, 1, 3, 2, 4).result?.stars).toBe(1);
  expect(deal().press(1, 3, "quit").result).toMatchObject({ outcome: "quit", stars: 0 });
});

test("a try at triples ends at the first tile that differs", () => {
  const table = lay(memory, { triples: 2 }, "Fox Fox Key Key", "Fox Key");
  expect(table.press(1, 3).state.tries).toBe(1);
  expect(table.press(2, 1).text()).toContain("0 of 2 triples · 1 try");
  expect(table.press(5).text()).toContain("A match! **Fox** at 2, 1, 5.");
});

test("a miss swaps two other tiles, and marks them until the next pick", () => {
  const table = lay(memory, { pairs: 4, swap: true }, "Fox Key Dice Panda", "Fox Key Dice Panda");
  table.press(7, 8, 1, 2);
  expect(table.text()).toContain("**7** and **8** changed places.");
  expect(table.tile(7)).toMatchObject({ label: "7", style: ButtonStyle.Primary });
  expect(table.press(7).text()).toContain("**Panda** at 7.");
  expect(table.text()).not.toContain("changed places");
});

test("the first tap starts the one look, which a mirror shows the other way round", () => {
  const table = lay(memory, { pairs: 2, lookSeconds: 5, mirror: true }, "Fox Fox Key Key");
  expect(memory.play(table.state, input("3")).frames).toEqual([{ cue: "look", ms: 5000 }]);
  const [, tiles] = table.press(3).view({ cue: "look" });
  expect(tiles.components.map(({ emoji }) => emoji.name).join("")).toBe("🔑🔑🦊🦊");
  expect(table.tile(1).emoji).toBeUndefined();
  expect(memory.play(table.state, input("3")).frames).toBeUndefined();
});

test.each([
  [{}, [true, true, false, false]],
  [{ colour: "same" }, [false, true, false, false]],
  [{ colour: "opposite" }, [true, false, false, false]],
  [{ sum: 11 }, [false, false, true, true]],
  [{ sum: 11, colour: "same" }, [false, false, true, false]],
  [{ sum: 11, colour: "opposite" }, [false, false, false, true]],
])("under the rule %j, the seven of spades matches the right cards", (rule, expected) => {
  const matches = ["7-hearts", "7-clubs", "4", "4-hearts"].map(
    (card) =>
      lay(concentration, { pairs: 2, ...rule }, `7 ${card} 2 3`).press(1, 2).state.points[0] === 1,
  );
  expect(matches).toEqual(expected);
});

test.each([
  [memory, { pairs: 13 }],
  [memory, { triples: 9 }],
  [memory, { pairs: 5, lookSeconds: 5, mirror: true }],
  [memory, { pairs: 6, lookSeconds: 5, swap: true }],
  [concentration, { pairs: 7, sum: 10 }],
  [concentration, { pairs: 2, sum: 30 }],
])("settings that cannot be dealt are refused", (game, settings) => {
  expect(game.levels.settings.safeParse(settings).success).toBe(false);
});
