import fc from "fast-check";
import { expect, test } from "vitest";
import { dealConcentration } from "../../../src/games/concentration/rules.ts";
import { dealMemory } from "../../../src/games/memory/rules.ts";
import { faceAt } from "../../../src/games/pairs/board.ts";
import { countPerfectTries } from "../../../src/games/pairs/deal.ts";
import type { Pairs } from "../../../src/games/pairs/rules.ts";
import { findObstacle, pick } from "../../../src/games/pairs/rules.ts";
import { SEEDED } from "../../support/games.ts";
import { findRules, perfectTaps } from "../../support/pairs.ts";

const setups = fc.array(fc.integer({ min: 1 }), { minLength: 4, maxLength: 4 }).map((random) => ({
  random,
  options: {},
  slot: "daily" as const,
  seats: 1,
  skipTitleScreen: false,
  isFair: true,
}));
const tilesOf = ({ board }: Pairs) => board.flat().map((_, index) => index + 1);
const allowed = (state: Pairs) =>
  tilesOf(state).filter((tile) => !findObstacle(state, findRules(state), tile));

test.each([dealMemory, dealConcentration])(
  "wherever a player taps, the faces come in one order and stay put",
  (deal) => {
    const property = fc.property(setups, fc.array(fc.nat(), { minLength: 30 }), (setup, taps) => {
      const first = deal(setup);
      let state: Pairs = first;
      for (const tap of taps) {
        if (state.outcome) break;
        const tiles = allowed(state);
        state = pick(state, findRules(state), tiles[tap % tiles.length]);
        const faces = state.seen.map((tile) => faceAt(state.board, tile));
        expect(faces).toEqual(first.board.flat().slice(0, faces.length));
      }
      expect(state.board.flat().sort()).toEqual(first.board.flat().sort());
    });
    fc.assert(property, SEEDED);
  },
);

/** Searches every way to play, as a copier could. Unseen tiles are all alike, so one stands for them. */
function bestWithForesight(start: Pairs) {
  let states = [start];
  for (;;) {
    const next = new Map<string, Pairs>();
    for (const state of states) {
      const unseen = state.seen.length + 1;
      for (const tile of allowed(state).filter((it) => it <= unseen)) {
        const after = pick(state, findRules(state), tile);
        if (after.outcome) return after.tries;
        const waiting = after.picked.length === 1 && tile;
        next.set([after.seen.length, after.matches.toSorted(), waiting].join(), after);
      }
    }
    states = [...next.values()];
  }
}

test("knowing the deal cannot beat perfect memory", () => {
  const property = fc.property(setups, (setup) => {
    const start: Pairs = dealConcentration(setup);
    const end = perfectTaps(start).reduce(
      (state, tile) => pick(state, findRules(state), tile),
      start,
    );
    expect(end).toMatchObject({
      outcome: "won",
      tries: countPerfectTries(start.order ?? [], findRules(start)),
    });
    expect(bestWithForesight(start)).toBe(end.tries);
  });
  fc.assert(property, { ...SEEDED, numRuns: 12 });
});
