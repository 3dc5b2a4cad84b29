import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { concentration } from "../../../src/games/concentration/index.ts";
import type { Game, Setup } from "../../../src/games/game.ts";
import { memory } from "../../../src/games/memory/index.ts";
import type { Pairs } from "../../../src/games/pairs/rules.ts";
import { anyRandom, input, SEEDED } from "../../support/games.ts";
import { DUEL, DUELLISTS, Table } from "./table.ts";

/** What a phone's line holds of ordinary text. */
const LINE_CHARACTERS = 34;

const KINDS: [string, Game<Pairs>, Partial<Setup>][] = [
  ["classic", memory, {}],
  ["nine tiles", memory, { options: { mode: "nine-tiles" } }],
  ["the full board", memory, { options: { mode: "full" } }],
  ["a duel of Memory", memory, DUEL],
  ["Concentration", concentration, {}],
  ["a duel of Concentration", concentration, DUEL],
];
const anyTiles = fc.array(fc.integer({ min: 0, max: 17 }), { maxLength: 60, size: "max" });

describe.each(KINDS)("%s", (_name, game, changes) => {
  const context = changes === DUEL ? DUELLISTS : {};

  function afterEveryMove(check: (table: Table<Pairs>) => void): void {
    const property = fc.property(anyRandom, anyTiles, (random, tiles) => {
      const table = new Table(game, { ...changes, random });
      for (const tile of tiles) if (!table.send(input(String(tile)))) check(table);
    });
    fc.assert(property, { ...SEEDED, numRuns: 25 });
  }

  test("the state is plain JSON, and its counts agree", () => {
    afterEveryMove(({ state, result }) => {
      expect(JSON.parse(JSON.stringify(state))).toEqual(state);
      expect(new Set(state.matches).size).toBe(state.matches.length);
      expect(state.points.reduce((sum, points) => sum + points)).toBe(state.matches.length);
      expect(state.seen).toEqual(expect.arrayContaining([...state.picked, ...state.forgotten]));
      expect(result?.outcome).toBe(state.outcome);
    });
  });

  test("the view is the same whatever lies under the face-down tiles", () => {
    afterEveryMove((table) => {
      const { state } = table;
      if (state.outcome) return;
      const width = state.board[0]?.length ?? 0;
      const board = state.board.map((faces, row) =>
        faces.map((face, column) => {
          const up = state.picked.includes(row * width + column + 1);
          return up || state.matches.includes(face) ? face : "hidden";
        }),
      );
      const blind = new Table(game);
      blind.state = { ...state, board };
      expect(blind.view(context)).toEqual(table.view(context));
    });
  });

  test("only a locked tile is dimmed, and only without our art", () => {
    afterEveryMove((table) => {
      const buttons = table.buttons();
      for (const { custom_id } of buttons.filter(({ disabled }) => disabled)) {
        const reaction = game.play(table.state, input(custom_id.replace("move:", "")));
        expect(reaction).toMatchObject({ refuse: { key: "pairs.obstacle.locked" } });
      }
    });
  });

  test("the board keeps its height until the end", () => {
    const fresh = new Table(game, changes);
    afterEveryMove((table) => {
      if (table.result) return;
      const lines = table.text(context).replace(/[*#]/g, "").split("\n");
      expect(lines).toHaveLength(fresh.text(context).split("\n").length);
      expect(lines.filter((line) => line.length > LINE_CHARACTERS)).toEqual([]);
      expect(table.view(context)).toHaveLength(fresh.view(context).length);
    });
  });

  test("quitting at any point shows every tile and ranks nothing", () => {
    afterEveryMove((table) => {
      if (table.result) return;
      const ended = new Table(game);
      ended.state = table.state;
      ended.press("quit");
      expect(ended.result).toMatchObject({ outcome: "quit", ranked: false });
      expect(ended.state).toEqual(game.quit(table.state).state);
      expect(
        ended.buttons().every(({ label = "", disabled }) => !/^\d+$/.test(label) && !disabled),
      ).toBe(true);
    });
  });
});
