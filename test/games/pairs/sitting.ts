import type { Message, Player } from "../../../playground/discord/index.ts";
import type { Pairs } from "../../../src/games/pairs/rules.ts";
import { fixDeal } from "../../e2e/fixed-deal.ts";
import type { World } from "../../e2e/world.ts";

/** A player at a live board of pairs, who has been told the deal. */
export class Sitting {
  constructor(
    readonly player: Player,
    readonly board: Message,
    readonly faces: string[],
  ) {}

  static async at(world: World, player: Player, board: Message) {
    await fixDeal(world, board);
    return new Sitting(player, board, (await world.stateOf<Pairs>(board)).board.flat());
  }

  /** The two tiles of each face. */
  get pairs() {
    const { faces } = this;
    return [...new Set(faces)].map((face) => [
      faces.indexOf(face) + 1,
      faces.lastIndexOf(face) + 1,
    ]);
  }

  /** Two tiles that do not match, from the last two pairs. */
  get miss() {
    return this.pairs.slice(-2).map(([tile]) => tile);
  }

  faceAt(tile: number) {
    return this.faces[tile - 1];
  }

  tile(tile: number) {
    return this.board.buttons[tile - 1];
  }

  /** By custom id, since a card's rank can be another card's number. */
  async turn(...tiles: number[]) {
    for (const tile of tiles) await this.player.click(this.board, this.tile(tile).customId);
  }

  async type(typed: string) {
    const { modal } = await this.player.click(this.board, "Type position");
    return this.player.submit(modal, typed);
  }

  async win({ misses = 0, pairs = this.pairs.length } = {}) {
    for (let made = 0; made < misses; made++) await this.turn(...this.miss);
    await this.turn(...this.pairs.slice(0, pairs).flat());
    return this;
  }
}

export async function startMemory(world: World, player: Player, mode?: string) {
  return Sitting.at(world, player, (await player.command("memory", { mode })).message);
}

/** Wins classic in three tries more than `misses`. */
export async function winMemory(world: World, player: Player, misses = 0) {
  return (await startMemory(world, player)).win({ misses, pairs: 3 });
}

export async function winDaily(world: World, player: Player, misses = 0) {
  const { message } = await player.command("daily", { game: "concentration" });
  return (await Sitting.at(world, player, message)).win({ misses });
}

export async function fromMenu(player: Player, choice: string) {
  return player.click((await player.command("concentration")).message, choice);
}

export async function giveName(player: Player, name: string) {
  return player.submit((await fromMenu(player, "Play")).modal, name);
}

export async function startConcentration(world: World, player: Player, name = player.name) {
  return Sitting.at(world, player, (await giveName(player, name)).message);
}

export async function winConcentration(world: World, player: Player, name: string, misses = 0) {
  return (await startConcentration(world, player, name)).win({ misses });
}

/** The players' lines on the Scores page, without their markup. */
export async function scoreLines(player: Player) {
  const { text } = (await fromMenu(player, "Scores")).message;
  const lines = text.split("\n").filter((line) => line.includes(" · best "));
  return lines.map((line) => line.replaceAll("**", ""));
}

export async function previewImport(manager: Player, data: string | Uint8Array) {
  return (await manager.command("scores import", { file: { name: "scores.csv", data } })).message;
}

/** Uploads a file, and agrees to its preview if there is one to agree to. */
export async function importScores(manager: Player, data: string | Uint8Array) {
  const message = await previewImport(manager, data);
  if (message.buttons.length > 0) await manager.click(message, "Import");
  return message;
}
