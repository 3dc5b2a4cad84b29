import type { Message, Player } from "../../playground/discord/index.ts";
import { chooseTile, PLAY_AGAIN } from "../../playground/simulated/pairs.ts";
import { guardTimeLeft } from "../../playground/simulated/patience.ts";
import type { Dice } from "../../src/games/random.ts";
import { seeded } from "../seeded.ts";
import { clickAndSee } from "./click.ts";
import { inBatches, type Turn } from "./pace.ts";

/** Plays any of the three bots' boards, game after game. */
export class PairsPlayer {
  readonly #seen = new Map<number, string>();
  readonly #dice: Dice;

  constructor(
    private readonly player: Player,
    private board: Message,
    private readonly now = Date.now,
  ) {
    this.#dice = seeded(player.id);
  }

  readonly turn: Turn = async () => {
    const { buttons } = this.board;
    const tile = chooseTile(buttons, this.#seen, this.#dice);
    if (tile) return clickAndSee(this.player, this.board, tile.customId);

    this.#seen.clear();
    const again = buttons.find(({ label }) => label === PLAY_AGAIN);
    if (again && guardTimeLeft(this.board, again.customId, this.now()) > 0) return "not-a-click";
    if (again) return clickAndSee(this.player, this.board, again.customId);
    try {
      this.board = await openBoard(this.player);
      return "not-a-click";
    } catch {
      return "lost";
    }
  };
}

/** Gives each player a game of /memory, and returns their turns. `now` is Discord's clock. */
export function startMemory(
  players: Player[],
  options?: { mode: string },
  now = Date.now,
): Promise<Turn[]> {
  return inBatches(
    players,
    async (player) => new PairsPlayer(player, await openBoard(player, options), now).turn,
  );
}

async function openBoard(player: Player, options?: { mode: string }): Promise<Message> {
  const { message } = await player.command("memory", options);
  await message.shows(({ buttons }) => buttons.length > 0);
  return message;
}
