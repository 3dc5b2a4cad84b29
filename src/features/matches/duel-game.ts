import type { Game } from "../../games/game.ts";
import { type Duel, expire, play, recover, settle } from "./rules.ts";
import { view } from "./view.ts";

export const DUEL = "duel";

export function gameIn(games: readonly Game[], duel: Pick<Duel, "game">): Game {
  const game = games.find(({ id }) => id === duel.game);
  if (!game) throw new Error(`This release has no game called ${duel.game}`);
  return game;
}

/**
 * A duel's public message is a session of this game, which wraps the real one. So duels are stored,
 * timed and recovered by the same manager as any other game.
 */
export function duelGame(games: readonly Game[]): Game<Duel> {
  return {
    id: DUEL,
    title: "Duel",
    summary: "",
    help: "",
    ranking: { best: "highest", variants: [], unit: "", describe: String },
    deal: () => {
      throw new Error("A duel begins with a challenge");
    },
    play: (duel, input) => play(gameIn(games, duel), duel, input),
    quit: (duel) => settle(gameIn(games, duel), duel),
    expire: (duel) => expire(gameIn(games, duel), duel),
    view: (duel, context) => view(gameIn(games, duel), duel, context),
    recover,
    isBlank: (duel) => duel.phase === "invited",
    endButtons: () => [],
  };
}
