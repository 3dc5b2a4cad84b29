import type { Game } from "../games/game.ts";
import type { Session } from "./session.ts";

export const DUEL_HOW = "Challenge someone with the `opponent` option of any game's command.";

const howToStart = (game: Game): string =>
  game.ranking.variants.length > 0 ? `Type /${game.id} to start your own.` : DUEL_HOW;

export const notYours = (game: Game): string => `That game is someone else's. ${howToStart(game)}`;

export const gameOver = (game: Game): string => `That game is over. ${howToStart(game)}`;

export const MOVED = "This game has moved to a newer board.";

export const ELSEWHERE = "That game's clock is running in another server or DM. Continue it there.";

export const REPLACED = "This board has made way for a newer one.";

export const LEFT_IDLE = "This board was left for a day, so it has been put away.";

export const keptAsSave = ({ game }: Session): string =>
  `This game has been put away as a recovered save. To go on with it, type /${game}, press Load and pick Recovered game.`;
