import { createHmac } from "node:crypto";
import type { App } from "../../app.ts";
import type { Game } from "../../games/game.ts";
import { type Random, randomFrom } from "../../games/random.ts";

export const dailyKey = (game: Game, player: string, day: string): string =>
  `daily:${game.id}:${player}:${day}`;

/** Stands for one player's attempt, and names no one to anybody who lacks the secret. */
export const attemptHash = (app: App, game: Game, player: string, day: string): string =>
  keyedHash(app, "attempt", game.id, day, player).toString("base64url");

export const dealOf = (app: App, game: Game, day: string): Random =>
  randomFrom(keyedHash(app, "deal", game.id, day));

function keyedHash({ secret }: App, ...parts: string[]): Buffer {
  return createHmac("sha256", secret).update(parts.join(":")).digest();
}
