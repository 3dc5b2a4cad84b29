import fc from "fast-check";
import { expect, test } from "vitest";
import { concentration } from "../../../src/games/concentration/index.ts";
import { memory } from "../../../src/games/memory/index.ts";
import { VARIANTS } from "../../../src/games/memory/rules.ts";
import { listFacesMet } from "../../../src/games/pairs/coach.ts";
import { countPerfectTries } from "../../../src/games/pairs/deal.ts";
import { chunks } from "../../../src/lib/collections.ts";
import { anyRandom, SEEDED } from "../../support/games.ts";
import { Played } from "./support.ts";

const FACES = ["Fox", "Panda", "Whale", "Lemon", "Grapes", "Tulip", "Rocket", "Dice"];

/** The twin of each of the first eight tiles lies eight further on. */
function play(tiles: number[], changes = {}) {
  const played = new Played(memory, changes, (state) => ({
    ...state,
    board: chunks([...FACES, ...FACES], 4),
  }));
  for (const tile of tiles) played.play(tile, { seat: played.state.seat });
  return played;
}

test("the coach tells a slip from a guess, and names the tile that had been seen", async () => {
  const { comments, lines, summary, moves } = await play([
    1, 2, 9, 3, 4, 2, 9, 1, 5, 13, 10, 2,
  ]).review();
  expect(comments).toEqual([
    "Fox at 1 and Panda at 2. Too little had been seen to do better, so this was no mistake.",
    "Fox at 9 and Whale at 3. You had seen Fox at 1.",
    "Lemon at 4 and Panda at 2. You had already seen what was at 2, so it could not match.",
    "Fox at 9 and Fox at 1, from memory.",
    "Grapes at 5 and Grapes at 13, by a lucky guess.",
    "Panda at 10 and Panda at 2, from memory.",
  ]);
  expect(moves.map(({ isMistake }) => isMistake)).toEqual([false, true, true, false, false, false]);
  expect(summary.skill).toBe(67);
  expect(lines).toEqual([
    "**Skill: 67%.** 2 of 6 tries were lost to memory slips.",
    "**Luck:** One pair was found by guessing.",
    "Perfect memory would have won this deal in **5 tries**. It averages 6.55, so the deal was easier than usual.",
  ]);
});

test("in a duel each player answers for their own tries, and for tiles that either turned", async () => {
  const played = play([1, 2, 9, 3, 4, 2], { slot: "duel", seats: 2 });
  const [first, second] = await Promise.all(
    [0, 1].map((seat) => played.review({ seat, score: 0 })),
  );
  expect([first.summary.skill, second.summary.skill]).toEqual([100, 0]);
  expect(second.moves.map(({ isOwn }) => isOwn)).toEqual([false, true, false]);
});

test("a review knows when its recording lacks the start of the game", async () => {
  const played = play([1, 2]);
  expect((await played.review()).lacksStart).toBe(false);
  played.recording = undefined;
  expect((await played.play(3).play(4).review()).lacksStart).toBe(true);
});

test("a fair deal has no luck to speak of", async () => {
  const { lines } = await new Played(concentration, { isFair: true }).play(1).play(2).review();
  expect(lines.at(-1)).toContain("no one had better luck");
});

test("a game with the cheat has no measure of skill", async () => {
  const played = new Played(concentration)
    .play("type", { text: "99" })
    .play("type", { text: "1 2" });
  const { summary, comments } = await played.review();
  expect(summary).toEqual({ lines: [{ key: "coach.pairs.cheated" }] });
  expect(comments).toEqual([expect.stringContaining("after the cheat")]);
});

test("a game that is lost before any slip is not given full marks", async () => {
  const { summary, lines } = await play([1, 2, 3, 4, 5, 6, 7, 8, 9], {
    options: { mode: "nine-tiles" },
  }).review();
  expect(summary.skill).toBeUndefined();
  expect(lines.join()).not.toContain("100%");
});

test("starting a try with a tile that has been seen is a slip", async () => {
  const { comments, moves } = await play([1, 2, 1, 3]).review();
  expect(comments[1]).toContain("You had already seen what was at 1. Starting with a new one");
  expect(moves[1].isMistake).toBe(true);
});

/** Plays the real rules from the first tile on, and looks only at the faces that it has turned. */
function solve(random, mode: string, isFair: boolean) {
  const played = new Played(memory, { random, isFair, options: { mode } });
  const known = new Map<number, string>();
  let fresh = 1;
  const turn = (tile: number) => {
    known.set(tile, played.play(tile).state.board.flat()[tile - 1]);
    return tile;
  };
  const twinOf = (tile: number) =>
    [...known.keys()].find((it) => it !== tile && known.get(it) === known.get(tile));
  while (!played.isOver) {
    const first = turn([...known.keys()].find(twinOf) ?? fresh++);
    if (played.isOver) break;
    const second = turn(twinOf(first) ?? fresh++);
    if (known.get(first) === known.get(second))
      for (const tile of [first, second]) known.delete(tile);
  }
  return played;
}

test.each(Object.keys(VARIANTS))(
  "in %s, perfect memory scores what an independent solver does",
  async (mode) => {
    const property = fc.asyncProperty(anyRandom, fc.boolean(), async (random, isFair) => {
      const played = solve(random, mode, isFair);
      const { state } = played;
      expect(countPerfectTries(listFacesMet(state), VARIANTS[mode])).toBe(
        state.outcome === "won" ? state.tries : undefined,
      );
      expect((await played.review()).summary.skill).toBe(state.outcome === "won" ? 100 : undefined);
    });
    await fc.assert(property, SEEDED);
  },
);

test("a try is judged the same whatever lies under the tiles that were never turned", async () => {
  const tiles = fc.array(fc.integer({ min: 1, max: 10 }), { minLength: 4, maxLength: 30 });
  const property = fc.asyncProperty(anyRandom, tiles, async (random, picks) => {
    const reviews = [false, true].map((isReversed) => {
      const played = new Played(memory, { random, options: { mode: "full" } }, (state) => {
        const faces = state.board.flat();
        const hidden = isReversed ? faces.slice(10).reverse() : faces.slice(10);
        return { ...state, board: chunks([...faces.slice(0, 10), ...hidden], 4) };
      });
      for (const tile of picks) played.play(tile);
      return played.review();
    });
    const [one, other] = await Promise.all(reviews);
    expect([one.comments, one.summary.skill]).toEqual([other.comments, other.summary.skill]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 40 });
});
