import type { Locator } from "playwright-core";
import { expect } from "vitest";
import { PATIENT, type PlaygroundPage } from "./page.ts";

const COLOURS = ["Green", "Red", "Yellow", "Blue"];

/** Plays Simon from the lights alone. They are noted inside the page, where none can be missed. */
export async function watchSimon(tab: PlaygroundPage, board: Locator) {
  const lights = await board.evaluateHandle((article) => {
    const byRound: Record<string, string[]> = {};
    new MutationObserver(() => {
      const [, place, round] =
        / · (\d+) of (\d+)$/.exec(article.querySelector("h4")?.textContent ?? "") ?? [];
      const pad = [...article.querySelectorAll("button")].find((it) =>
        it.textContent.includes("💡"),
      );
      if (!round || !pad) return;
      byRound[round] ??= [];
      byRound[round][Number(place) - 1] = pad.querySelector(".label").textContent;
    }).observe(article, { subtree: true, childList: true, characterData: true });
    return byRound;
  });

  /** Waits for the player's turn in that round, and returns what was shown. */
  async function sequence(round: number) {
    const shown = () => lights.evaluate((byRound, round) => byRound[round] ?? [], round);
    await expect.poll(shown, PATIENT).toHaveLength(round);
    await expect.poll(() => board.textContent(), PATIENT).toContain("Your turn");
    return shown();
  }

  return {
    async repeat(round: number) {
      const colours = await sequence(round);
      for (const colour of colours) await tab.press(colour, board);
      return colours;
    },

    /** Not with the second colour, which would be forgiven as a missed tap. */
    async lose(round: number) {
      const colours = await sequence(round);
      const wrong = COLOURS.find((colour) => !colours.slice(0, 2).includes(colour));
      await tab.press(wrong, board);
      return colours;
    },
  };
}
