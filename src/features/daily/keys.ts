import { createHmac } from "node:crypto";
import type { Game } from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import { randomFrom } from "../../games/random.ts";
import { customId } from "../../ui/custom-id.ts";

export const DAILY = "daily";
export const PLAY = "play";
export const SHARE = "share";
export const TODAY = "today";

/** Shows the day's games to whoever presses it. */
export const TODAY_ID = customId(DAILY, TODAY);
export const playId = (game: Game, style = ""): string => customId(DAILY, PLAY, game.id, style);
/** Release 0.1.0 named a game in the empty part. */
export const shareId = (day: string): string => customId(DAILY, SHARE, "", day);

export const dailyKey = (game: Game, player: string, day: string): string =>
  `${DAILY}:${game.id}:${player}:${day}`;

/** Stands for one player's attempt, and names no one to anybody who lacks the secret. */
export const attemptHash = (secret: string, game: Game, player: string, day: string): string =>
  keyedHash(secret, "attempt", game.id, day, player).toString("base64url");

export const dealOf = (secret: string, game: Game, day: string): Random =>
  randomFrom(keyedHash(secret, "deal", game.id, day));

function keyedHash(secret: string, ...parts: string[]): Buffer {
  return createHmac("sha256", secret).update(parts.join(":")).digest();
}
