import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { piecesByName } from "../support/art.ts";
import { followHint, GAME_SCRIPTS } from "./games.ts";
import { PHONE, startBench } from "./page.ts";

const PIECES = piecesByName();

/** The gems among these pictures, with their marks and where each one lies on the screen. */
async function readGems(pictures: Locator) {
  const drawn = await pictures.evaluateAll((all: HTMLImageElement[]) =>
    all.map((it) => {
      const { x, y } = it.getBoundingClientRect();
      return { name: it.alt.replaceAll(":", ""), x, y };
    }),
  );
  return drawn.flatMap(({ name, x, y }) => {
    const { layers } = PIECES.get(name);
    const gem = layers.find((layer) => /^gems\/\w+$/.test(layer));
    const has = (mark: string) => layers.includes(`gems/marks/${mark}`);
    return gem ? [{ gem, has, x, y }] : [];
  });
}

const readScore = async (board: Locator) =>
  Number(/Score: ([\d,]+)/.exec(await board.textContent())[1].replace(",", ""));

it("marks Gemfall's window, picked gem and changed cells on a board that stays square", async () => {
  const tab = await (await startBench({ art: true })).open(PHONE);
  const board = await GAME_SCRIPTS.Gemfall.open(tab);
  const cells = () => readGems(board.locator(".markdown img"));
  const marked = async (mark: string) => (await cells()).filter(({ has }) => has(mark));

  const corners = new Set<string>();
  for (const _press of Array(7)) {
    const all = await cells();
    const lines = (axis: "x" | "y") => new Set(all.map((it) => Math.round(it[axis]))).size;
    expect([all.length, lines("x"), lines("y")]).toEqual([100, 10, 10]);
    const [window, buttons] = [await marked("window"), await readGems(board.locator(".row img"))];
    expect(buttons.map(({ gem }) => gem)).toEqual(window.map(({ gem }) => gem));
    expect(window).toHaveLength(16);
    const corner = `${window[0].x}`;
    if (corners.has(corner)) break;
    corners.add(corner);
    await tab.tap(tab.action("right", board));
  }
  // The arrow went round to where it began, and did not stop at the edge.
  expect(`${(await marked("window"))[0].x}`).toBe([...corners][0]);

  const [corner] = await marked("window");
  await tab.tap(tab.tile(0, board));
  expect(await marked("picked")).toMatchObject([{ x: corner.x, y: corner.y }]);
  await tab.tap(tab.tile(0, board));

  expect(await marked("changed")).toEqual([]);
  await followHint(tab, board);
  // Only cells outside the window are framed, and a move may change none of those.
  while ((await marked("changed")).length === 0) await followHint(tab, board);
  const score = await readScore(board);
  expect(score).toBeGreaterThanOrEqual(30);
  expect(await tab.scrollsSideways()).toBe(false);

  await tab.tap(tab.action("pause", board));
  expect(await cells()).toEqual([]);
  await tab.press("Resume");
  await tab.press("Exit");
  expect(await readScore(board)).toBe(score);
  await tab.press("Top 10");
  await tab.sees(/Ann.*points/);
  await tab.screenshot("gemfall-top-ten");
});
