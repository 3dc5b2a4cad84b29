import { expect, test } from "vitest";
import type { Pairs } from "../../src/games/pairs/rules.ts";
import { perfectTaps } from "../support/pairs.ts";
import { tileId } from "./plays.ts";
import { startWorld } from "./world.ts";

const LEVEL = { settings: { pairs: 4, lookSeconds: 6 }, stars: { two: 2, three: 0 } };
const dailyPlan = ({ id }) => ({
  options: {},
  isFair: true,
  level: id === "memory" ? { game: id, ...LEVEL } : undefined,
});
const facesUp = (board) => board.buttons.filter(({ emoji }) => emoji).length;

test.each([false, true])(
  "a daily gives one look and then its stars, with a restart during the look: %s",
  async (restart) => {
    const world = await startWorld({ dailyPlan });
    const { ann } = world;
    const board = (await ann.command("daily", { game: "memory" })).message;
    const [first, frame] = [tileId(board, "1"), board.frame];
    await ann.click(board, first);
    await ann.forceClick(board, first, { frame });
    expect(facesUp(board)).toBe(8);
    if (restart) await world.restart();
    else await world.pass(7000);
    expect(facesUp(board)).toBe(restart ? 8 : 0);

    const again = (await ann.command("daily", { game: "memory" })).message;
    expect([facesUp(again), again.text]).toEqual([0, expect.stringContaining("Turn two tiles.")]);
    for (const tile of perfectTaps(await world.stateOf<Pairs>(again)))
      await ann.click(again, tileId(again, String(tile)));
    expect(again.text).toContain("**You won** in 4 tries!");
    expect(await world.results()).toMatchObject([
      { variant: "level", stars: 3, picture: "🟩🟩🟩🟩" },
    ]);
    expect((await ann.click(again, "Review")).message.text).toContain(
      "Daily · 4 tries · Won · ⭐⭐⭐",
    );
  },
);
