import { expect, it } from "vitest";
import { match3 } from "../../src/games/match3/index.ts";
import { menuView } from "../../src/games/match3/menu.ts";
import { Languages } from "../../src/ui/languages.ts";
import { DRAWN } from "../games/match3/look.ts";
import { dealt } from "../games/match3/support.ts";
import { viewContext } from "../support/games.ts";
import { recordFrames, takeOver } from "./frames.ts";
import { PHONE, type PlaygroundPage, startBench } from "./page.ts";

const readScore = async (tab: PlaygroundPage) =>
  Number(/Score: ([\d,]+)/.exec(await tab.latest.textContent())[1].replace(",", ""));

/** The size of each playing button, and its place within the message. */
const layoutOf = (tab: PlaygroundPage) =>
  tab.latest.evaluate((message) =>
    // Hint is last in its row, and is as wide as its price.
    [...message.querySelectorAll('.row button:not([data-custom-id$=":hint"])')].map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x, y: y - message.getBoundingClientRect().y, width, height };
    }),
  );

async function expectToFit(tab: PlaygroundPage) {
  const screen = await tab.page.locator("#scroller").boundingBox();
  const score = await tab.latest.getByText(/^Score: /).boundingBox();
  const last = await tab.latest.locator(".row button").last().boundingBox();
  expect(score.y).toBeGreaterThanOrEqual(screen.y);
  const exit = tab.latest.locator('[data-custom-id$=":quit"], [data-custom-id$=":ask-exit"]');
  expect((await exit.boundingBox()).y).toBeGreaterThanOrEqual(screen.y);
  expect(last.y + last.height).toBeLessThanOrEqual(screen.y + screen.height);
  expect(new Set(await tab.linesPerRow())).toEqual(new Set([1]));
  expect(await tab.latest.locator('[aria-disabled="true"]').count()).toBe(0);
  expect(await tab.scrollsSideways()).toBe(false);
}

/** Plays by hints, and checks after every tap that no button has moved. */
async function playMoves(tab: PlaygroundPage, moves: number) {
  const layout = await layoutOf(tab);
  const tap = async (button: Parameters<PlaygroundPage["tap"]>[0]) => {
    await tab.tap(button);
    expect(await layoutOf(tab)).toEqual(layout);
    await expectToFit(tab);
  };
  for (let move = 0; move < moves; move++) {
    await tap(tab.action("hint"));
    const before = await readScore(tab);
    for (const _gem of ["first", "second"]) await tap(tab.latest.locator(".row .success").first());
    expect(await readScore(tab)).toBeGreaterThanOrEqual(before + 30);
    // The next hint's price appears once any crush has been shown.
    await tab.sees(/−\d+|costs \d+/);
    await tap(tab.tile(0));
  }
  return layout;
}

it.each([true, false])("plays both modes on a phone with still buttons (art: %s)", async (art) => {
  const tab = await (await startBench({ art })).open(PHONE);
  await tab.command("/match3");
  await tab.press("Start");
  const places = await tab.latest
    .locator(".markdown", { hasText: "kinds" })
    .locator(".emoji")
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().y));
  // The letters and ten rows, and in Unicode the window's letters: none wraps.
  const rows = [...new Set(places.slice(art ? -120 : -124).map(Math.round))];
  expect(rows).toHaveLength(art ? 11 : 12);
  const screen = await tab.page.locator("#scroller").boundingBox();
  if (art) expect(rows[1], "the first row of gems").toBeGreaterThanOrEqual(screen.y);
  const timed = await playMoves(tab, 2);
  await tab.screenshot(`gemfall-${art ? "art" : "plain"}`);
  await tab.tap(tab.action("quit"));
  await tab.press("Top 10");
  await tab.sees(/Ann/);

  await tab.command("/match3 mode:puzzle");
  const puzzle = await playMoves(tab, 2);
  await tab.screenshot(`puzzle-${art ? "art" : "plain"}`);
  // The last column of Puzzle is wider, since it numbers the rows. Exit and Type are words.
  const sizes = new Set(
    [...timed, ...puzzle.slice(0, -2).filter((_, place) => place % 4 < 3)].map(
      ({ width, height }) => `${width}×${height}`,
    ),
  );
  if (art) expect(sizes.size).toBe(1);
});

/** The 524 px that a small phone shows, less the lines that name the command and the bot. */
const MAX_BODY_HEIGHT = 467;

const last = { gems: 12, cascades: 0, points: 120, bursts: 0 };
const SCORING = [
  {},
  { moves: 1, last },
  ...[last, { ...last, cascades: 2 }, { ...last, cascades: 3 }, { ...last, bursts: 2 }].map(
    (it) => ({ moves: 2, score: 2340, last: it }),
  ),
  { picked: 5 },
  { hint: { swap: [5, 6], cost: 0 } },
  { notice: { noRun: [5, 6] } },
  { notice: "reshuffled" },
];
const MOMENTS = {
  timed: SCORING,
  puzzle: SCORING,
  clear: [{}, { moves: 12 }, { picked: 5 }, { noRun: [5, 6] }, { board: "aabb".padStart(24, ".") }],
};

it("keeps each board's height and rows, and the menu on the screen, in every language", async () => {
  const tab = await (await startBench()).open(PHONE);
  const draw = await takeOver(tab);
  const languages = new Languages();
  const faults = [];
  for (const locale of languages.names) {
    const context = viewContext({ t: languages.of(locale), art: DRAWN });
    const measure = async (blocks) =>
      (await (await recordFrames(await draw(locale, [blocks])))())[0];
    const menu = await measure(menuView(6, context.links, context.t));
    if (menu.height > MAX_BODY_HEIGHT || menu.wraps > 0) faults.push(`${locale}: the menu`);
    for (const [mode, moments] of Object.entries(MOMENTS)) {
      const frames = [];
      for (const moment of moments)
        frames.push(
          await measure(match3.view({ ...dealt({ options: { mode } }), ...moment }, context)),
        );
      const lowest = Math.min(...frames.map(({ height }) => height));
      for (const { height, wraps, fits, text } of frames)
        if (height > lowest || wraps > 0 || !fits) faults.push(`${locale} ${mode}: ${text}`);
    }
  }
  expect(faults).toEqual([]);
}, 300_000);
