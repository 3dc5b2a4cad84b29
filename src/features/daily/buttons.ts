import type { Game } from "../../games/game.ts";
import { customId } from "../../ui/custom-id.ts";

export const DAILY = "daily";

// These buttons name no player, so whoever presses one acts for themselves.

export const TODAY_ID = customId(DAILY, "today");
export const PAST_ID = customId(DAILY, "past");
export const playId = (game: Game, style = ""): string => customId(DAILY, "play", game.id, style);
export const practiseId = (game: Game, day: string): string =>
  customId(DAILY, "practise", game.id, day);
export const shareId = (day: string): string => customId(DAILY, "share", "", day);
export const PICK_DAY_ID = customId(DAILY, "pick");

export type DailyButton =
  | { action: "today" }
  | { action: "past"; day?: string }
  | { action: "play"; game: Game; style: string }
  | { action: "practise"; game: Game; day: string }
  | { action: "share"; day: string };

export function parseButton(
  games: readonly Game[],
  [action, gameId, detail = ""]: readonly string[],
  [picked]: readonly string[],
): DailyButton | undefined {
  const game = games.find(({ id }) => id === gameId);
  switch (action) {
    case "today":
      return { action };
    case "past":
    case "pick":
      return { action: "past", day: picked };
    case "play":
      return game && { action, game, style: detail };
    case "practise":
      return game && { action, game, day: detail };
    case "share":
      return { action, day: detail };
    default:
      return undefined;
  }
}
