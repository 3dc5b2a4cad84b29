import type { LocalDiscord } from "../../playground/discord/index.ts";
import { type Commands, piecesByName } from "../../playground/simulated/pieces.ts";

export { piecesByName };

/** Gives Discord a blank emoji for every piece, so that the bot shows art and uploads nothing. */
export async function preloadArt(discord: LocalDiscord, commands?: Commands): Promise<void> {
  for (const name of piecesByName(commands).keys()) discord.emojis.add(name);
}

/** Resolves once the bot has uploaded every piece. */
export async function untilArtIsUploaded(discord: LocalDiscord): Promise<void> {
  const names = [...piecesByName().keys()];
  await discord.until(() => names.every((name) => discord.emojis.named(name)), 100_000);
}
