import { expect, it } from "vitest";
import { PHONE, type PlaygroundPage, startBench } from "./page.ts";

const readScore = async (tab: PlaygroundPage) =>
  Number(/Score: ([\d,]+)/.exec(await tab.latest.textContent())[1].replace(",", ""));

/** The size of each playing button, and its place within the message. */
const layoutOf = (tab: PlaygroundPage) =>
  tab.latest.evaluate((message) =>
    [...message.querySelectorAll(".row button")].map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x, y: y - message.getBoundingClientRect().y, width, height };
    }),
  );

async function expectToFit(tab: PlaygroundPage) {
  const screen = await tab.page.locator("#scroller").boundingBox();
  const score = await tab.latest.getByText(/^Score: /).boundingBox();
  const last = await tab.latest.locator(".row button").last().boundingBox();
  expect(score.y).toBeGreaterThanOrEqual(screen.y);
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
    await tab.sees(/−\d+/);
    await tap(tab.tile(0));
  }
  return layout;
}

it.each([true, false])("plays both modes on a phone with still buttons (art: %s)", async (art) => {
  const tab = await (await startBench({ art })).open(PHONE);
  await tab.command("/match3");
  await tab.press("Start");
  const places = await tab.latest
    .locator(".paragraph", { hasText: "Score" })
    .locator(".emoji")
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().y));
  // The letters and ten rows, the hint's price, and in Unicode the window's letters: none wraps.
  expect(new Set(places.map(Math.round)).size).toBe(art ? 12 : 13);
  const timed = await playMoves(tab, 2);
  await tab.screenshot(`gemfall-${art ? "art" : "plain"}`);
  await tab.tap(tab.action("quit"));
  await tab.press("Top 10");
  await tab.sees(/Ann/);

  await tab.command("/match3 mode:puzzle");
  const puzzle = await playMoves(tab, 2);
  await tab.screenshot(`puzzle-${art ? "art" : "plain"}`);
  const sizes = new Set([...timed, ...puzzle].map(({ width, height }) => `${width}×${height}`));
  if (art) expect(sizes.size).toBe(1);
});
