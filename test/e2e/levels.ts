import type { Message, Player } from "../../playground/discord/index.ts";
import { Solver } from "../../src/games/match3/clear/solver.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { findRules, perfectTaps } from "../support/pairs.ts";
import { tileId } from "./plays.ts";
import type { World } from "./world.ts";

/** Plays a level of any game perfectly, from its first screen to its ending, in any language. */
export async function solveLevel(world: World, player: Player, board: Message, game: string) {
  const tap = (action: string | number) => player.click(board, tileId(board, String(action)));
  const state = await world.stateOf(board);
  if (game === "simon") {
    const isBackwards = state.level.settings.twists?.includes("backwards");
    const yourTurn = world.services.languages.of(player.account.locale)("simon.yourTurn");
    await tap("start");
    while (tileId(board, "red")) {
      await world.passUntil(board, yourTurn, MINUTE);
      const { sequence } = await world.stateOf(board);
      for (const colour of isBackwards ? sequence.toReversed() : sequence) await tap(colour);
    }
  } else if (game === "match3") {
    for (const cells of new Solver().solve(state.board)) {
      for (const cell of cells) await tap(`gem${cell}`);
      await world.pass(5 * SECOND);
    }
  } else {
    for (const [index, tile] of perfectTaps(state).entries()) {
      await tap(tile);
      if (index === 0 && findRules(state).look) await world.pass(MINUTE);
    }
  }
  return board;
}
