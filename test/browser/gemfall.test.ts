import { expect, it } from "vitest";
import { kindOf, swapped } from "../../src/games/match3/gems.ts";
import { ALL_SWAPS, cellName, columnOf, rowOf, type Swap } from "../../src/games/match3/grid.ts";
import { emojiOf } from "../../src/games/match3/look.ts";
import { PHONE, type PlaygroundPage, startBench, TAP } from "./page.ts";

const GEMS = Array.from({ length: 16 }, (_, gem) => emojiOf(gem));
const ONE_LINE_EACH = [1, 1, 1, 1, 1, 1];

/** The hundred gems as they are drawn, with where each one lies on the screen. */
async function readBoard(tab: PlaygroundPage) {
  const drawn = await tab.latest.locator(".paragraph .emoji").evaluateAll((all) =>
    all.map((it) => {
      const { x, y } = it.getBoundingClientRect();
      return { emoji: it.textContent, x, y };
    }),
  );
  return drawn.filter(({ emoji }) => GEMS.includes(emoji)).slice(0, 100);
}

async function readWindow(tab: PlaygroundPage) {
  const [, letter, number] = /Window ([A-J])(\d+)/.exec(await tab.latest.textContent());
  return { top: Number(number) - 1, left: "ABCDEFGHIJ".indexOf(letter) };
}

const readScore = async (tab: PlaygroundPage) =>
  Number(/Score: (\d+)/.exec(await tab.latest.textContent())[1]);

function movesOn(board: { emoji: string }[]) {
  const kinds = board.map(({ emoji }) => kindOf(GEMS.indexOf(emoji)));
  const hasRun = (after: number[]) =>
    after.some((kind, cell) =>
      (columnOf(cell) < 8 ? [1, 10] : [10]).some(
        (step) => after[cell + step] === kind && after[cell + 2 * step] === kind,
      ),
    );
  return ALL_SWAPS.filter((swap) => hasRun(swapped(kinds, swap)));
}

/** Presses arrows until the buttons show both gems, and returns the two buttons. */
async function bringWindowTo(tab: PlaygroundPage, [from, to]: Swap) {
  const { top, left } = await readWindow(tab);
  const arrow = [
    rowOf(from) < top && "⬆️",
    rowOf(to) > top + 3 && "⬇️",
    columnOf(from) < left && "⬅️",
    columnOf(to) > left + 3 && "➡️",
  ].find(Boolean);
  if (arrow) {
    await tab.press(arrow);
    return bringWindowTo(tab, [from, to]);
  }
  const buttons = tab.latest.locator(".row button");
  return [from, to].map((cell) => buttons.nth((rowOf(cell) - top) * 4 + columnOf(cell) - left));
}

/** Whether the score and the last row of buttons are both on the screen. */
async function fitsTheScreen(tab: PlaygroundPage) {
  const screen = await tab.page.locator("#scroller").boundingBox();
  const body = await tab.latest.locator(".body").boundingBox();
  return body.y >= screen.y && body.y + body.height <= screen.y + screen.height;
}

it("plays Gemfall by clicks alone on a phone, where nothing wraps or leaves the screen", async () => {
  const tab = await (await startBench()).open(PHONE);
  await tab.page.getByRole("button", { name: "/match3" }).click();
  await tab.press("Start");
  expect(await fitsTheScreen(tab)).toBe(true);

  // The first move on the board and then the last, which takes the window from corner to corner.
  for (const choice of [0, -1, 0]) {
    const board = await readBoard(tab);
    const lines = (axis: "x" | "y") => new Set(board.map((gem) => Math.round(gem[axis]))).size;
    expect([board.length, lines("x"), lines("y")]).toEqual([100, 10, 10]);
    const swap = movesOn(board).at(choice);
    const [first, second] = await bringWindowTo(tab, swap);
    expect(await first.textContent()).toBe(board[swap[0]].emoji);
    expect(await second.textContent()).toBe(board[swap[1]].emoji);

    const before = await readScore(tab);
    await first.click(TAP);
    await tab.sees(new RegExp(`${cellName(swap[0])} .* picked`));
    expect(await tab.linesPerRow()).toEqual(ONE_LINE_EACH);
    await second.click(TAP);
    await tab.settled();
    expect(await readScore(tab)).toBeGreaterThanOrEqual(before + 30);
    expect(await tab.scrollsSideways()).toBe(false);
  }

  await tab.press("Hint");
  await tab.screenshot("gemfall-hint");
  const hinted = tab.latest.locator(".row .success");
  const before = await readScore(tab);
  for (const _gem of ["first", "second"]) {
    await hinted.first().click(TAP);
    await tab.settled();
  }
  const score = await readScore(tab);
  expect(score).toBeGreaterThan(before);

  await tab.press("Pause");
  expect(await readBoard(tab)).toEqual([]);
  await tab.press("Resume");
  await tab.press("Exit");
  await tab.sees(`Score: ${score}`);
  await tab.press("Top 10");
  await tab.sees(/1\..*Ann/);
  await tab.screenshot("gemfall-top-ten");
});
