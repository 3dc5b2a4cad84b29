import type { Locator } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type DrawnFrame, recordFrames } from "./frames.ts";
import { GAME_SCRIPTS } from "./games.ts";
import { type Bench, PHONE, type PlaygroundPage, startBench } from "./page.ts";

/** Simon's middle button, which shows the round once the game is on. */
const STATUS_BUTTON = "start";
const ENDING = /Play again/;

let bench: Bench;
const cleanUp: (() => Promise<void>)[] = [];

beforeAll(async () => {
  bench = await startBench({ art: true, atEnd: (step) => cleanUp.unshift(step) });
}, 180_000);

afterAll(async () => {
  for (const step of cleanUp) await step();
});

/** Each look has a player of its own, since the options are remembered. */
async function openAs(player: "Ann" | "Ben" | "Cleo", option?: string, viewport = PHONE) {
  const tab = await bench.open(viewport);
  await tab.playAs(player);
  if (!option) return tab;
  await tab.command("/play");
  await tab.tap(tab.action("options"));
  const turnOn = tab.action(`${option}:on`);
  if ((await turnOn.count()) > 0) await tab.tap(turnOn);
  return tab;
}

const distinct = (frames: DrawnFrame[], read: (frame: DrawnFrame) => unknown) => [
  ...new Set(frames.map((frame) => JSON.stringify(read(frame)))),
];

const textsOf = (frames: DrawnFrame[], test: (frame: DrawnFrame) => unknown) =>
  distinct(frames.filter(test), ({ text }) => text);

describe.each([
  { look: "drawn", open: () => openAs("Ann") },
  { look: "plain", open: () => openAs("Ben", "plain") },
])("on a phone, a $look board", ({ look, open }) => {
  it.each(Object.entries(GAME_SCRIPTS))(
    "of %s keeps the rules of every board",
    async (name, script) => {
      const tab = await open();
      const board = await script.open(tab);
      const framesSoFar = await recordFrames(board);
      await script.play(tab, board);
      await tab.screenshot(`${name.toLowerCase()}-${look}`);
      const frames = await framesSoFar();
      await script.finish(tab, board);
      await tab.sees(ENDING, board);
      await tab.screenshot(`${name.toLowerCase()}-${look}-ending`);

      // Cards with words are wider than their backs, so a plain row of five wraps as they are turned.
      const mayWrap = name === "Concentration" && look === "plain";
      const all = await framesSoFar();
      const [first] = all;
      expect(distinct(frames, ({ text }) => text).length).toBeGreaterThan(5);
      expect(distinct(frames, ({ hasArt }) => hasArt)).toEqual([String(look === "drawn")]);

      expect
        .soft(
          textsOf([...frames, all.at(-1)], ({ fits }) => !fits),
          "off the screen",
        )
        .toEqual([]);
      expect
        .soft(
          textsOf(all, ({ wraps }) => wraps > 0 && !mayWrap),
          "wrapped",
        )
        .toEqual([]);
      const dimmed = all.flatMap(({ buttons }) => buttons.filter(({ isDimmed }) => isDimmed));
      expect
        .soft(
          dimmed.filter(({ action }) => action !== STATUS_BUTTON),
          "dimmed",
        )
        .toEqual([]);

      // Both are needed: a chat grows upwards at its end, and downwards where the player has scrolled.
      const places = ({ buttons }: DrawnFrame) =>
        buttons.map(({ action, x, y, depth, width }) =>
          look === "drawn" && action !== STATUS_BUTTON
            ? // Hint is last in its row, and is as wide as its price.
              [y, depth, x, action === "hint" ? 0 : width]
            : [y, depth],
        );
      const moved = (frame: DrawnFrame) =>
        !mayWrap && String(places(frame)) !== String(places(first));
      expect.soft(textsOf(frames, moved), "moved").toEqual([]);

      const bright = frames.flatMap(({ buttons }) => buttons.filter(({ isBright }) => isBright));
      expect.soft(bright.filter(({ action }) => /^(type|quit|ask-exit)$/.test(action))).toEqual([]);

      const ending = all.at(-1);
      const brightWords = ending.buttons.filter(
        ({ isBright, label }) => isBright && /[a-z]{4}/.test(label),
      );
      expect.soft(brightWords.map(({ label }) => label)).toEqual(["Play again"]);
      expect.soft(ending.buttons.map(({ label }) => label)).toContain("Top 10");
      expect.soft(ending.text).not.toMatch(/Personal best|fewer|\d{4}/);
      // The second player's first result may truly beat the first player's.
      if (look === "drawn") expect.soft(ending.text, "a first result").not.toContain("record");
    },
  );
});

async function statusAfterTap(tab: PlaygroundPage, board: Locator, tile: number) {
  await tab.tap(tab.tile(tile, board));
  expect(await tab.page.locator(".failure").count()).toBe(0);
  return /\d+ of \d+ pairs · \d+ \w+/.exec(await board.textContent())[0];
}

it.each(["Memory", "Concentration"])(
  "in %s, a tap on a turned or matched tile costs nothing",
  async (name) => {
    const tab = await openAs("Ann");
    const board = await GAME_SCRIPTS[name].open(tab);
    await GAME_SCRIPTS[name].play(tab, board);
    const placeOf = (style: string) =>
      board
        .locator(".row button")
        .evaluateAll((all, it) => all.findIndex((button) => button.matches(it)), style);

    const hidden = await placeOf(".secondary");
    const status = await statusAfterTap(tab, board, hidden);
    expect(await statusAfterTap(tab, board, hidden)).toBe(status);
    expect(await statusAfterTap(tab, board, await placeOf(".success"))).toBe(status);
    expect(await placeOf(".primary")).toBe(hidden);
    await tab.press("Quit", board);
  },
);

it("fits Concentration on the narrowest phone, in the narrow layout", async () => {
  const tab = await openAs("Cleo", "narrow", { width: 320, height: 568 });
  const { open, play } = GAME_SCRIPTS.Concentration;
  const board = await open(tab);
  const framesSoFar = await recordFrames(board);
  await play(tab, board);
  await tab.screenshot("concentration-narrow");
  expect(textsOf(await framesSoFar(), ({ fits, wraps }) => !fits || wraps > 0)).toEqual([]);
});
