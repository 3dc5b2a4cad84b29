import { expect, test } from "vitest";
import { concentration } from "../../../src/games/concentration/index.ts";
import { STANDARD } from "../../../src/games/concentration/rules.ts";
import type { Game } from "../../../src/games/game.ts";
import { memory } from "../../../src/games/memory/index.ts";
import { VARIANTS } from "../../../src/games/memory/rules.ts";
import type { Pairs } from "../../../src/games/pairs/rules.ts";
import { dice } from "../../../src/games/random.ts";
import { seeded } from "../../support/games.ts";
import { Table } from "./table.ts";

// Every tolerance below is at least three standard errors at this many games.
const GAMES = 10_000;

type Player = (table: Table<Pairs>, seed: number) => void;

/** Takes a pair it knows, and otherwise turns the next new tile. It looks only at tiles it turns. */
const perfectMemory: Player = (table) => {
  const faces = table.state.board.flat();
  const singles = new Map<string | undefined, number>();
  let next = 0;
  const turnNew = (): { tile: number; twin?: number } => {
    const tile = ++next;
    table.press(tile);
    const twin = singles.get(faces[tile - 1]);
    if (!twin) singles.set(faces[tile - 1], tile);
    return { tile, twin };
  };
  while (!table.result) {
    const first = turnNew();
    if (table.result) return;
    if (first.twin) table.press(first.twin);
    else {
      const second = turnNew();
      if (table.result) return;
      if (second.twin && second.twin !== first.tile) table.press(second.tile, second.twin);
    }
  }
};

const noMemory: Player = (table, seed) => {
  const hand = dice(seeded(`player ${seed}`));
  const faces = table.state.board.flat();
  while (!table.result) {
    const down = faces.flatMap((face, at) => (table.state.matches.includes(face) ? [] : [at + 1]));
    const first = hand.pick(down);
    table.press(first, hand.pick(down.filter((tile) => tile !== first)));
  }
};

function simulate(game: Game<Pairs>, mode: string, player: Player) {
  const tables = Array.from({ length: GAMES }, (_, seed) => {
    const table = new Table(game, { random: seeded(seed), options: { mode } });
    player(table, seed);
    return table;
  });
  const wins = tables.filter(({ result }) => result?.outcome === "won");
  return {
    percentWon: (100 * wins.length) / GAMES,
    triesAWin: wins.reduce((sum, { result }) => sum + (result?.score ?? 0), 0) / wins.length,
    forgotten: tables.reduce((sum, { state }) => sum + state.forgotten.length, 0),
  };
}

test.each([
  { game: memory, mode: VARIANTS.classic, percentWon: 100, within: 0, tries: 6.55 },
  { game: memory, mode: VARIANTS["nine-tiles"], percentWon: 44.1, within: 1.5, tries: 5.93 },
  { game: memory, mode: VARIANTS.full, percentWon: 100, within: 0, tries: 12.39 },
  { game: concentration, mode: STANDARD, percentWon: 100, within: 0, tries: 7.55 },
])(
  "perfect memory wins $percentWon% of $mode.id, in $tries tries",
  ({ game, mode, percentWon, within, tries }) => {
    const found = simulate(game, mode.id, perfectMemory);
    expect(Math.abs(found.percentWon - percentWon)).toBeLessThanOrEqual(within);
    expect(found.triesAWin).toBeCloseTo(tries, 1);
    expect(found.forgotten).toBe(0);
    expect(mode.averageTries).toBe(tries);
  },
);

test("no memory wins 2.7% of classic games", () => {
  const found = simulate(memory, "classic", noMemory);
  expect(Math.abs(found.percentWon - 2.7)).toBeLessThan(0.5);
});
