import fc from "fast-check";
import { expect, test } from "vitest";
import { match3 } from "../../../src/games/match3/index.ts";
import { UNICODE_ART } from "../../../src/ui/art.ts";
import { anyRandom, SEEDED, seeded, t } from "../../support/games.ts";
import { Played } from "./support.ts";

const SHAPES = {
  timed: { width: 10, height: 10, powerRun: 5 },
  puzzle: { width: 4, height: 7, powerRun: 4 },
};

type Shape = (typeof SHAPES)["timed"];

/**
 * What a swap scores if no new gem ever falls. It shares no code with the game. A board is a letter
 * for each gem in reading order, and a capital is a power gem.
 */
function solverPoints({ width, height, powerRun }: Shape, letters: string, [from, to]: number[]) {
  const gems = [...letters];
  [gems[from], gems[to]] = [gems[to], gems[from]];
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => y * width + x),
  );
  const columns = rows[0].map((x) => rows.map((row) => row[x]));
  let points = 0;
  for (let depth = 1; ; depth++) {
    const runs = [...rows, ...columns].flatMap((line) =>
      [
        ...line
          .map((cell) => gems[cell].toLowerCase())
          .join("")
          .matchAll(/([a-h])\1\1+/g),
      ].map((run) => line.slice(run.index, run.index + run[0].length)),
    );
    if (runs.length === 0) return points;
    const burst = runs
      .flat()
      .flatMap((cell) => (/[A-H]/.test(gems[cell]) ? rows[Math.floor(cell / width)] : []));
    const gone = new Set([...runs.flat(), ...burst]);
    points += gone.size * 10 * depth;
    for (const run of runs.filter(({ length }) => length >= powerRun)) {
      const cell = run.find((it) => depth === 1 && [from, to].includes(it)) ?? run[run.length >> 1];
      gems[cell] = gems[cell].toUpperCase();
      gone.delete(cell);
    }
    for (const column of columns) {
      const left = column.flatMap((cell) => (gone.has(cell) ? [] : gems[cell]));
      for (const cell of column.toReversed()) gems[cell] = left.pop() ?? ".";
    }
  }
}

function solverMoves(shape: Shape, board: string) {
  const { width } = shape;
  const name = (cell: number) => `${"ABCDEFGHIJ"[cell % width]}${Math.floor(cell / width) + 1}`;
  return [...board]
    .flatMap((_, cell) => [[cell, cell + width], ...((cell + 1) % width ? [[cell, cell + 1]] : [])])
    .filter(([, to]) => to < board.length)
    .map((swap) => ({
      swap,
      name: swap.map(name).join(" "),
      points: solverPoints(shape, board, swap),
    }))
    .filter(({ points }) => points > 0)
    .sort((one, other) => other.points - one.points);
}

test.each(Object.entries(SHAPES))(
  "in %s, the coach agrees with an independent solver",
  async (mode, shape) => {
    const picks = fc.array(fc.nat(), { minLength: 8, maxLength: 12 });
    const property = fc.asyncProperty(anyRandom, picks, async (random, choices) => {
      const played = new Played(match3, { random, options: { mode, kinds: "5" } });
      const expected = choices.map((choice) => {
        const moves = solverMoves(shape, played.state.board);
        const move = moves[choice % moves.length];
        played.play("type", { text: move.name });
        return [move.points, moves[0].points];
      });
      const { moves, summary } = await played.review();
      expect(moves.map(({ scene }) => [scene.taken, scene.available])).toEqual(expected);
      for (const { scene } of moves)
        expect(solverPoints(shape, scene.board, scene.better ?? scene.played)).toBe(
          scene.available,
        );
      const [taken, available] = [0, 1].map((part) =>
        expected.reduce((sum, it) => sum + it[part], 0),
      );
      expect(summary.skill).toBe(Math.round((100 * taken) / available));
    });
    await fc.assert(property, { ...SEEDED, numRuns: mode === "timed" ? 6 : 40 });
  },
);

test.each(Object.entries(SHAPES))(
  "in %s, the hint is the coach's best move, at its worth",
  async (mode, shape) => {
    const played = new Played(match3, { options: { mode } }, (state) => ({
      ...state,
      score: 9000,
    }));
    for (let move = 0; move < 12; move++) {
      const { hint, board } = played.play("hint").state;
      expect(hint.cost).toBe(solverMoves(shape, board)[0].points);
      for (const cell of hint.swap) played.play(`gem${cell}`);
    }
    const { moves, summary } = await played.review();
    expect([moves.length, moves.filter(({ advice }) => advice), summary.skill]).toEqual([
      12,
      [],
      100,
    ]);
  },
);

test.each(Object.entries(SHAPES))(
  "in %s, an abandoned game has no figure of skill",
  async (mode, shape) => {
    const played = new Played(match3, { options: { mode } });
    played.play("type", { text: solverMoves(shape, played.state.board)[0].name });
    const { summary } = await played.play("quit").review();
    expect(summary.skill).toBeUndefined();
    expect(summary.lines[0].key).toBe("coach.gems.unfinished");
  },
);

test("the gems still to come change a move's luck, and never its verdict", async () => {
  const verdicts = [];
  for (let seed = 0; seed < 20; seed++) {
    const played = new Played(match3, {}, (state) => ({ ...state, random: seeded(seed) }));
    played.play("type", { text: solverMoves(SHAPES.timed, played.state.board).at(-1).name });
    const [{ scene, advice, isMistake }] = (await played.review()).moves;
    verdicts.push({
      verdict: JSON.stringify([scene.taken, scene.available, scene.better, advice, isMistake]),
      scored: scene.scored,
    });
  }
  expect(new Set(verdicts.map(({ verdict }) => verdict)).size).toBe(1);
  expect(new Set(verdicts.map(({ scored }) => scored)).size).toBeGreaterThan(1);
});

test("two taps are one move, and the summary accounts for every point", async () => {
  const played = new Played(match3, { options: { mode: "puzzle" } });
  for (const _ of [1, 2]) {
    for (const cell of solverMoves(SHAPES.puzzle, played.state.board)[0].swap)
      played.play(`gem${cell}`);
  }
  const { moves, summary } = await played.play("hint").review();
  const [share, luck, hints] = summary.lines.map(({ values }) => values);
  expect([moves.map(({ ms }) => ms), summary.skill]).toEqual([[500, 1000], 100]);
  expect(share.taken + luck.points * (luck.kind === "cost" ? -1 : 1) - hints.points).toBe(
    played.state.score,
  );
});

test("the better move is marked beside the one played, unless it is held back", async () => {
  const played = new Played(match3, { options: { mode: "puzzle" } });
  played.play("type", { text: solverMoves(SHAPES.puzzle, played.state.board).at(-1).name });
  const [{ scene }] = (await played.review()).moves;
  const art = { ...UNICODE_ART, isDrawn: true, inText: ({ layers }) => `<${layers}>` };
  const marks = (showsAdvice: boolean, mark: string) => {
    const [board] = match3.coach.view(scene, { t, art, narrow: false, showsAdvice, inert: String });
    return board.content.split(`marks/${mark}`).length - 1;
  };
  expect([marks(true, "hint"), marks(false, "hint"), marks(false, "picked")]).toEqual([2, 0, 2]);
});
