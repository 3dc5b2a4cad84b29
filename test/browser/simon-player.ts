import type { Locator } from "playwright-core";
import type { PlaygroundPage } from "./tab.ts";

const COLOURS = ["Green", "Red", "Yellow", "Blue"];

/** Plays Simon from the lights alone. They are noted inside the page, where none can be missed. */
export async function watchSimon(tab: PlaygroundPage, board: Locator) {
  const lights = await board.evaluateHandle((article) => {
    const byRound: Record<string, string[]> = {};
    new MutationObserver(() => {
      const [, colour, place, round] =
        /([A-Z]\w+) · (\d+) of (\d+)$/.exec(article.querySelector("h4")?.textContent ?? "") ?? [];
      if (!round) return;
      byRound[round] ??= [];
      byRound[round][Number(place) - 1] = colour;
    }).observe(article, { subtree: true, childList: true, characterData: true });
    return byRound;
  });
  const press = (colour: string) => tab.tap(tab.action(colour.toLowerCase(), board));

  /** Waits for the player's turn in that round, and returns what was shown. */
  async function sequence(round: number) {
    await tab.page.waitForFunction(([byRound, it]) => byRound[it]?.length === it, [lights, round]);
    await tab.sees("Your turn", board);
    return lights.evaluate((byRound, it) => byRound[it], round);
  }

  return {
    async repeat(round: number) {
      const colours = await sequence(round);
      for (const colour of colours) await press(colour);
      return colours;
    },

    /** Not with the second colour, which would be forgiven as a missed tap. */
    async lose(round: number) {
      const colours = await sequence(round);
      await press(COLOURS.find((colour) => !colours.slice(0, 2).includes(colour)));
      return colours;
    },
  };
}
