import { GAME_COMMANDS } from "../../commands/index.ts";
import type { LocalDiscord } from "../../playground/discord/index.ts";
import { nameSets } from "../../src/adapters/art/names.ts";
import type { Game } from "../../src/games/game.ts";
import type { Piece } from "../../src/ui/art.ts";

type Commands = readonly { game: Game }[];

/** Every piece of art, by the name of its emoji. */
export async function piecesByName(
  commands: Commands = GAME_COMMANDS,
): Promise<Map<string, Piece>> {
  const sets = await nameSets(commands.map(({ game }) => game));
  return new Map(sets.flatMap(({ names }) => [...names].map(([piece, name]) => [name, piece])));
}

/** Gives Discord a blank emoji for every piece, so that the bot shows art and uploads nothing. */
export async function preloadArt(discord: LocalDiscord, commands?: Commands): Promise<void> {
  for (const name of (await piecesByName(commands)).keys()) discord.emojis.add(name);
}

/** Resolves once the bot has uploaded every piece. */
export async function untilArtIsUploaded(discord: LocalDiscord): Promise<void> {
  const names = [...(await piecesByName()).keys()];
  await discord.until(() => names.every((name) => discord.emojis.named(name)), 100_000);
}
