import { findVariant as findCardRules } from "../../src/games/concentration/rules.ts";
import { findVariant as findTileRules, type MemoryState } from "../../src/games/memory/rules.ts";
import { faceAt, listTiles } from "../../src/games/pairs/board.ts";
import { playPairs } from "../../src/games/pairs/play.ts";
import { findObstacle, isFit, listWaiting, type Pairs } from "../../src/games/pairs/rules.ts";
import { input } from "./games.ts";

export const findRules = (state: Pairs) =>
  "mode" in state ? findTileRules(state as MemoryState) : findCardRules(state);

/**
 * The taps with which a player who forgets nothing, and sees no hidden tile, ends the game. In a
 * level with a look, the first tap starts it, and the board ignores taps until it is over.
 */
export function perfectTaps(start: Pairs) {
  const rules = findRules(start);
  const taps: number[] = [];
  for (let state = start; !state.outcome; ) {
    const { board, seen } = state;
    const waiting = listWaiting(state, rules);
    const known = seen.filter((tile) => !findObstacle(state, rules, tile));
    const partners = (tile: number) =>
      known.filter((it) => it !== tile && isFit(rules, faceAt(board, tile), faceAt(board, it)));
    const [recalled] =
      waiting.length === 0
        ? known.filter((tile) => partners(tile).length >= rules.size - 1)
        : partners(waiting[0]).slice(rules.size - waiting.length - 1);
    const tile = recalled ?? listTiles(board).find((it) => !seen.includes(it)) ?? 0;
    taps.push(tile);
    state = playPairs(state, rules, input(String(tile))).state;
  }
  return taps;
}
