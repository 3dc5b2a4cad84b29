import { isPair } from "../../src/games/pairs/board.ts";
import type { Pairs } from "../../src/games/pairs/rules.ts";
import { obstacleTo, pick, waitingTile } from "../../src/games/pairs/rules.ts";

/** The taps with which a player who forgets nothing, and sees no hidden tile, clears the board. */
export function perfectTaps(start: Pairs) {
  const tiles = start.board.flat().map((_, index) => index + 1);
  const goal = { pairs: tiles.length / 2 };
  const taps: number[] = [];
  for (let state = start; !state.outcome; ) {
    const { board, seen } = state;
    const first = waitingTile(state);
    const known = seen.filter((tile) => !obstacleTo(state, goal, tile));
    const partners = first === undefined ? known : [first];
    const tile =
      known.find((it) => partners.some((other) => isPair(board, it, other))) ??
      tiles.find((it) => !seen.includes(it)) ??
      0;
    taps.push(tile);
    state = pick(state, goal, tile);
  }
  return taps;
}
