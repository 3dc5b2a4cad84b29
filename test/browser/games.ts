import type { Locator } from "playwright-core";
import { PairsPlayer, turnTile } from "./pairs-player.ts";
import { watchSimon } from "./simon-player.ts";
import type { PlaygroundPage } from "./tab.ts";

/** How to play one game on the page, in either look. */
export interface GameScript {
  /** Leads to the game's first frame. */
  open(tab: PlaygroundPage): Promise<Locator>;
  /** Goes through every kind of status line that it can, and stops short of the ending. */
  play(tab: PlaygroundPage, board: Locator): Promise<void>;
  finish(tab: PlaygroundPage, board: Locator): Promise<void>;
}

/** Buys a hint, and swaps the two gems that it marks. */
export async function followHint(tab: PlaygroundPage, board: Locator): Promise<void> {
  await tab.tap(tab.action("hint", board));
  for (const _gem of ["first", "second"]) await tab.tap(board.locator(".row .success").first());
  // Puzzle shows a crush for a moment. The price of a hint comes back with the gems that fell.
  await tab.sees(/−\d+|costs \d+/, board);
}

function pairsScript(open: GameScript["open"], pairs: number): GameScript {
  let player: PairsPlayer;
  const findPairs = async (board: Locator, count: number) => {
    while (player.pairs < count) await player.attempt((position) => turnTile(board, position));
  };
  return {
    open,
    play(_, board) {
      player = new PairsPlayer();
      return findPairs(board, pairs - 1);
    },
    finish: (_, board) => findPairs(board, pairs),
  };
}

let simon: Awaited<ReturnType<typeof watchSimon>>;

export const GAME_SCRIPTS: Record<string, GameScript> = {
  Simon: {
    open: (tab) => tab.command("/simon"),
    async play(tab, board) {
      simon = await watchSimon(tab, board);
      await tab.press("Start New Game", board);
      for (const round of [1, 2]) await simon.repeat(round);
    },
    finish: async () => void (await simon.lose(3)),
  },
  Memory: pairsScript((tab) => tab.command("/memory mode:full"), 8),
  Concentration: pairsScript(async (tab) => {
    await tab.command("/concentration");
    await tab.press("Play");
    await tab.answer(await tab.modal.getByRole("textbox").inputValue());
    return tab.pin();
  }, 5),
  Gemfall: {
    async open(tab) {
      const menu = await tab.command("/match3");
      await tab.press("Start", menu);
      return tab.pin();
    },
    async play(tab, board) {
      for (const way of ["left", "up", "right", "down"]) await tab.tap(tab.action(way, board));
      for (const _move of [1, 2, 3]) await followHint(tab, board);
    },
    finish: (tab, board) => tab.press("Exit", board),
  },
  Puzzle: {
    open: (tab) => tab.command("/match3 mode:puzzle"),
    async play(tab, board) {
      for (const _move of [1, 2, 3]) await followHint(tab, board);
    },
    async finish(tab, board) {
      await tab.tap(tab.action("ask-exit", board));
      await tab.press("Exit", board);
    },
  },
};
