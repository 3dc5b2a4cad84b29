import { describe, expect, it } from "vitest";
import { playClearLevel } from "../../../bench/simulation/clear.ts";
import { findScoring } from "../../../src/games/game.ts";
import { decodeBoard, GRADES, layOut } from "../../../src/games/match3/clear/grades.ts";
import { findGrid } from "../../../src/games/match3/clear/rules.ts";
import {
  listMoves,
  playSwap,
  Solver,
  toBits,
  toBoard,
  toSwap,
} from "../../../src/games/match3/clear/solver.ts";
import { match3 } from "../../../src/games/match3/index.ts";
import { dice } from "../../../src/games/random.ts";
import { UNICODE_ART } from "../../../src/ui/art.ts";
import { input, saying, seeded, t } from "../../support/games.ts";
import { DRAWN, look } from "./look.ts";
import { dealt, press } from "./support.ts";

const NAMES = Object.keys(GRADES);
const level = (grade) => ({ game: "match3", settings: { grade }, stars: { two: 3, three: 0 } });
const game = dealt({ level: level("9") });
const swap = (state, [from, to]) => press(press(state, `gem${from}`).state, `gem${to}`);
const solution = (state) => new Solver().solve(state.board);
const finish = (state) => solution(state).reduce((step, it) => swap(step.state, it), { state });

/** A legal swap after which the board needs a number of moves that `fits`. */
function findSwap({ board }, fits) {
  const move = listMoves(toBits(board)).find(({ after }) => fits(new Solver().countMoves(after)));
  return move && toSwap(move, board.length);
}
const fatal = (state) => findSwap(state, (moves) => moves === Number.POSITIVE_INFINITY);
const longer = (state) => findSwap(state, (moves) => moves === state.par);
const retried = (state, times, action = "undo") =>
  Array.from({ length: times }).reduce(
    (it) => press(swap(it, fatal(it)).state, action).state,
    state,
  );
const withLongerWay = Array.from({ length: 30 }, (_, seed) =>
  dealt({ level: level("9"), random: seeded(seed) }),
).find(longer);

/** Clear's rules again, on a list of columns and with no bits. */
function obviousSwap(board, [from, to]) {
  const rows = board.length / 4;
  let cells = [...board].with(from, board[to]).with(to, board[from]);
  for (;;) {
    const inRun = new Set();
    for (const [cell, gem] of cells.entries()) {
      for (const step of cell % 4 < 2 ? [1, 4] : [4]) {
        const line = [cell, cell + step, cell + 2 * step];
        if (gem !== "." && line.every((it) => cells[it] === gem))
          for (const it of line) inRun.add(it);
      }
    }
    if (inRun.size === 0) return cells.join("");
    const columns = [0, 1, 2, 3].map((column) =>
      cells
        .filter((gem, cell) => cell % 4 === column && gem !== "." && !inRun.has(cell))
        .join("")
        .padStart(rows, "."),
    );
    cells = cells.map((_, cell) => columns[cell % 4][Math.floor(cell / 4)]);
  }
}

const obviousMoves = (board) =>
  findGrid(board)
    .swaps.filter(({ swap }) => swap.every((cell) => board[cell] !== "."))
    .map(({ swap }) => obviousSwap(board, swap))
    .filter((after) => after.replaceAll(".", "").length < board.replaceAll(".", "").length);

function obviousPar(board) {
  let boards = new Set([board]);
  for (let moves = 0; boards.size > 0; moves++) {
    if (boards.has(".".repeat(board.length))) return moves;
    boards = new Set([...boards].flatMap(obviousMoves));
  }
}

describe("the boards", () => {
  it.each(NAMES)("of grade %s are still, and a sample has the stated par", (name) => {
    const { heights, par, boards } = GRADES[name];
    const all = boards.split(" ").map((code) => layOut(decodeBoard(code, heights), heights));
    expect(new Set(all).size).toBe(all.length);
    expect(all.filter((board) => obviousSwap(board, [0, 0]) !== board)).toEqual([]);
    const sample = dice(seeded(name)).shuffled(all).slice(0, 8);
    expect(sample.map((board) => new Solver().countMoves(toBits(board)))).toEqual(
      sample.map(() => par),
    );
    expect(obviousPar(sample[0])).toBe(par);
  });

  it("have the moves that the plain rules give them, all through a game", () => {
    for (const name of NAMES) {
      const luck = dice(seeded(name));
      for (let { board } = dealt({ level: level(name) }); board; ) {
        const moves = listMoves(toBits(board));
        const boards = moves.map(({ after }) => toBoard(after, board.length));
        expect(boards.toSorted()).toEqual(obviousMoves(board).sort());
        const played = moves.map((move) => playSwap(board, toSwap(move, board.length)).board);
        expect(played).toEqual(boards);
        board = boards.length > 0 && luck.pick(boards);
      }
    }
  });

  it("are dealt mirrored and recoloured, and alike from one seed", () => {
    const deal = (seed) => dealt({ level: level("1"), random: seeded(seed) }).board;
    const boards = Array.from({ length: 300 }, (_, seed) => deal(seed));
    const patterns = new Set(boards.map((it) => [...it].map((gem) => it.indexOf(gem)).join()));
    expect(patterns.size).toBeGreaterThan(GRADES[1].boards.split(" ").length);
    expect(new Set(boards.join(""))).toEqual(new Set("abcde"));
    expect(deal(7)).toBe(boards[7]);
  });

  it.each(NAMES)("of grade %s give perfect play three stars", (name) => {
    for (let seed = 0; seed < 10; seed++) {
      const seeds = { deal: seeded(seed), luck: seeded(0) };
      expect(playClearLevel(level(name), "perfect", seeds)).toMatchObject({
        result: { outcome: "won", stars: 3, score: GRADES[name].par, variant: "level" },
        taps: 2 * GRADES[name].par,
      });
    }
  });

  it("give a stronger simulated player more stars", () => {
    const [weak, middling, strong] = ["weak", "middling", "strong"].map((strength) =>
      Array.from({ length: 40 }, (_, seed) => ({ deal: seeded(seed), luck: seeded(-seed) }))
        .map((seeds) => playClearLevel(level("5"), strength, seeds).result.stars)
        .reduce((sum, stars) => sum + stars),
    );
    expect(weak).toBeLessThan(middling);
    expect(middling).toBeLessThan(strong);
  });

  it("refuses a level of a grade that does not exist", () => {
    expect(match3.levels.settings.safeParse({ grade: "99" }).success).toBe(false);
    expect(t(match3.levels.describeRule(level("peak")))).toBe("Crush all 18 gems. Par is 4.");
  });
});

describe("a game", () => {
  it("of its own has one par on every deal, and ranks by the fewest moves", () => {
    const deals = [1, 2, 3].map((seed) =>
      dealt({ options: { mode: "clear" }, random: seeded(seed) }),
    );
    expect(deals.map(({ par }) => par)).toEqual([5, 5, 5]);
    expect(finish(deals[0]).result).toEqual({
      outcome: "won",
      variant: "clear",
      score: 5,
      ranked: true,
      picture: "🟩🟩🟩🟩🟩",
    });
    const bests = ["clear", "level", "puzzle"].map((variant) => findScoring(match3, variant).best);
    expect(bests).toEqual(["lowest", "lowest", "highest"]);
  });

  it.each([
    [1, "undo", 2, "🟥🟩🟩🟩🟩🟩"],
    [3, "restart", 2, "🟥🟥🟥🟩🟩🟩🟩🟩"],
    [4, "undo", 1, "🟥🟥🟥🟥🟩🟩🟩🟩🟩"],
    [30, "undo", 1, "🟥×30 🟩🟩🟩🟩🟩"],
  ])(
    "with %i of %s earns %i stars, and counts the undone moves",
    (times, action, stars, picture) => {
      const { result } = finish(retried(game, times, action));
      expect(result).toMatchObject({ stars, picture, score: 5 + times });
    },
  );

  it("over par earns two stars", () => {
    const { result } = finish(swap(withLongerWay, longer(withLongerWay)).state);
    expect(result).toMatchObject({ stars: 2, picture: "🟩🟩🟩🟩🟩🟨", score: 6 });
  });

  it("goes back one move on Undo and to the deal on Restart, but never from the deal", () => {
    const [first, second] = solution(game);
    const one = swap(game, first).state;
    const two = swap(one, second).state;
    expect(press(two, "undo").state).toMatchObject({ board: one.board, moves: 2, retries: 1 });
    expect(press(two, "restart").state).toMatchObject({ board: game.board, moves: 2, retries: 1 });
    for (const action of ["undo", "restart"])
      expect(match3.play(game, input(action))).toEqual({ refuse: saying("no move to take back") });
  });

  it("charges nothing for a swap that makes no run, and swaps no gem with an empty cell", () => {
    const state = { ...game, board: "....abcdaaca" };
    expect(swap(state, [4, 5]).state).toMatchObject({ board: state.board, moves: 0 });
    expect(look(swap(state, [4, 5]).state).text).toContain("lines up no three");
    for (const action of ["gem0", "gem12", "hint"])
      expect(match3.play(press(state, "gem4").state, input(action))).toHaveProperty("refuse");
  });

  it("shows each crush of a cascade, and the last one before the ending", () => {
    const { frames, state, result } = swap({ ...game, board: ".bb.aaba", par: 1 }, [6, 7]);
    expect(frames.map(({ cue }) => cue)).toEqual([
      { board: ".bb.aaab", cells: [4, 5, 6] },
      { board: ".....bbb", cells: [5, 6, 7] },
    ]);
    expect(result.outcome).toBe("won");
    expect(look(state, { cue: frames[1].cue }).button("gem7").emoji.name).toBe("💥");
    expect(look(state).text).toContain("Cleared in 1 move");
  });

  it("that is given up earns no star and no rank", () => {
    const asked = press(swap(game, solution(game)[0]).state, "ask-exit").state;
    expect(look(asked).labels).toEqual(["Resume", "Exit"]);
    const { result, state } = press(asked, "quit");
    expect(result).toMatchObject({ outcome: "quit", ranked: false, stars: 0, picture: "🟨🟥" });
    expect(look(state).text).toMatch(/▫️▫️▫️\n\*\*Given up/);
  });
});

describe("the board", () => {
  it.each([UNICODE_ART, DRAWN])("keeps its shape, and leaves room for a mode's row", (art) => {
    const moved = swap(game, solution(game)[0]);
    for (const { parts, text } of [
      look(game, { art }),
      look(moved.state, { art }),
      look(moved.state, { art, cue: moved.frames[0].cue }),
    ]) {
      expect([parts.length, text.split("\n").length]).toEqual([35, 3]);
    }
    const disabled = look(moved.state, { art }).parts.filter((part) => part.disabled);
    expect(disabled).toHaveLength(moved.state.board.split(".").length - 1);
  });

  it("says when no swap is left", () => {
    expect(look(game).text).toMatch(/Par 5/);
    expect(look(game).text).not.toContain("No swap is left");
    expect(look({ ...game, board: "....aabb" }).text).toContain("No swap is left");
  });
});

describe("the coach", () => {
  const judge = (state, [from, to]) => {
    const before = press(state, `gem${from}`).state;
    const turn = { before, after: press(before, `gem${to}`).state, input: input(`gem${to}`) };
    return match3.coach.judge(turn, [turn]);
  };
  const readAdvice = (board, advice) =>
    [...t(advice).matchAll(/([A-D])(\d)\s([A-D])(\d)/g)].reduce(
      (before, [, a, b, c, d]) =>
        obviousSwap(before, [(b - 1) * 4 + "ABCD".indexOf(a), (d - 1) * 4 + "ABCD".indexOf(c)]),
      board,
    );

  it("names the move that lost the board, and gives a shortest solution only as advice", () => {
    const { comment, advice, isMistake, scene } = judge(game, fatal(game));
    expect([t(comment), isMistake]).toEqual([
      expect.stringContaining("no longer be cleared"),
      true,
    ]);
    expect(readAdvice(game.board, advice)).toBe(".".repeat(24));
    expect(t(advice).split("→")).toHaveLength(5);
    const draw = (showsAdvice) =>
      JSON.stringify(match3.coach.view(scene, { t, art: UNICODE_ART, showsAdvice }));
    expect([draw(true).includes("💡"), draw(false).includes("💡")]).toEqual([true, false]);
  });

  it("tells a shortest move from a longer one", () => {
    expect(judge(game, solution(game)[0])).toMatchObject({ isMistake: false, advice: undefined });
    expect(t(judge(withLongerWay, longer(withLongerWay)).comment)).toContain("1 move longer");
  });

  it("gives no skill to a game that was given up, and still shows the solution", () => {
    const good = judge(game, solution(game)[0]);
    const before = swap(game, solution(game)[0]).state;
    const turn = { before, after: match3.quit(before).state };
    const last = match3.coach.judge(turn, [turn]);
    expect(readAdvice(game.board, last.advice)).toBe(".".repeat(24));
    expect(match3.coach.summarise([good.scene, last.scene], game, turn.after)).toEqual({
      lines: [saying("was not cleared")],
    });
  });
});
