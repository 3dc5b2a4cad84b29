import { ButtonStyle } from "discord-api-types/v10";
import type { Button, Message, Player } from "../../playground/discord/index.ts";
import type { Dice } from "../../src/games/random.ts";
import { seeded } from "../seeded.ts";
import { clickAndSee } from "./click.ts";
import { inUnicode } from "./faces.ts";
import { inBatches, type Turn } from "./pace.ts";

const PLAY_AGAIN = "Play again";
/** A tile shows a picture, a number or, on Gamecord's board, a zero-width space. */
const isTile = ({ emoji, label }: Button): boolean => emoji !== "" || /^(\d+|\u200b)$/.test(label);

/**
 * Turns any tile first, and then its twin if that has been seen. `seen` is the player's memory of
 * this board, by position. Undefined means that the game is over.
 */
export function chooseTile(
  buttons: readonly Button[],
  seen: Map<number, string>,
  dice: Dice,
): Button | undefined {
  if (buttons.some(({ label }) => label === PLAY_AGAIN)) return undefined;
  const tiles = buttons.map(inUnicode).filter(isTile);
  for (const [position, tile] of tiles.entries()) {
    if (tile.emoji) seen.set(position, tile.label + tile.emoji);
  }
  const first = tiles.findIndex(({ style }) => style === ButtonStyle.Primary);
  const isOpen = ({ disabled, style }: Button, position: number): boolean =>
    !disabled && style !== ButtonStyle.Success && position !== first;
  const wanted = seen.get(first);
  const twin = wanted && tiles.find((tile, at) => isOpen(tile, at) && seen.get(at) === wanted);
  const open = tiles.filter(isOpen);
  return twin || (open.length > 0 ? dice.pick(open) : undefined);
}

/** Plays any of the three bots' boards, game after game. */
export class PairsPlayer {
  readonly #seen = new Map<number, string>();
  readonly #dice: Dice;

  constructor(
    private readonly player: Player,
    private board: Message,
  ) {
    this.#dice = seeded(player.id);
  }

  readonly turn: Turn = async () => {
    const { buttons } = this.board;
    const tile = chooseTile(buttons, this.#seen, this.#dice);
    if (tile) return clickAndSee(this.player, this.board, tile.customId);

    this.#seen.clear();
    const again = buttons.find(({ label }) => label === PLAY_AGAIN);
    if (again) return clickAndSee(this.player, this.board, again.customId);
    try {
      this.board = await openBoard(this.player);
      return "not-a-click";
    } catch {
      return "lost";
    }
  };
}

/** Gives each player a game of /memory, and returns their turns. */
export function startMemory(players: Player[], options?: { mode: string }): Promise<Turn[]> {
  return inBatches(
    players,
    async (player) => new PairsPlayer(player, await openBoard(player, options)).turn,
  );
}

async function openBoard(player: Player, options?: { mode: string }): Promise<Message> {
  const { message } = await player.command("memory", options);
  await message.shows(({ buttons }) => buttons.length > 0);
  return message;
}
