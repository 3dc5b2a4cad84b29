import { GAME_COMMANDS } from "../../commands/index.ts";
import { nameSets } from "../../src/art/names.ts";
import type { Game } from "../../src/games/game.ts";
import type { Piece } from "../../src/ui/art.ts";

export type Commands = readonly { game: Game }[];

/** Every piece of art, by the name of its emoji. */
export function piecesByName(commands: Commands = GAME_COMMANDS): Map<string, Piece> {
  const sets = nameSets(commands.map(({ game }) => game));
  return new Map(sets.flatMap(({ names }) => [...names].map(([piece, name]) => [name, piece])));
}
