import { expect } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import { tileId } from "./plays.ts";
import { startWorld, type World, type WorldOptions } from "./world.ts";

/** Ann's party, which Ben and Cy have joined. `boards` are their private messages. */
export async function lobby(options: object = { game: "concentration" }, given?: WorldOptions) {
  const world = await startWorld(given);
  const { ann, ben } = world;
  const cy = world.addPlayer("Cy");
  const party = (await ann.command("party", options)).message;
  const boards = new Map<Player, Message>();
  for (const player of [ben, cy]) boards.set(player, (await player.click(party, "Join")).message);
  return { world, party, boards, ann, ben, cy };
}

export async function started(...args: Parameters<typeof lobby>) {
  const night = await lobby(...args);
  const { world, party, boards, ann } = night;
  boards.set(ann, (await ann.click(party, "Start")).message);
  await world.passUntil(party, "Time limit");
  return night;
}

/** Two tiles of a pair. In a fair deal they are known only once turned, so this asks the rules. */
async function lookAhead(world: World, board: Message, wantsPair: boolean) {
  const id = board.buttons[0].customId.split(":")[2];
  const { game: name, state } = await world.services.sessions.find("id", id);
  const game = world.services.games.find((it) => it.id === name);
  const play = (from, tile: string) =>
    game.play(from, { action: tile, seat: 0, at: 0, elapsed: 0 }).state;
  // Each try starts further on, so that misses turn new tiles.
  const tiles = state.board
    .flat()
    .map((_, index, all) => String(((index + 2 * state.tries) % all.length) + 1));
  for (const first of tiles) {
    const turned = play(state, first);
    for (const second of turned ? tiles : []) {
      const after = play(turned, second);
      if (after && after.matches.length > state.matches.length === wantsPair)
        return [first, second];
    }
  }
}

/** Makes one try, which finds a pair if any can be found. */
export async function tryPair(world: World, player: Player, board: Message) {
  const tiles = (await lookAhead(world, board, true)) ?? (await lookAhead(world, board, false));
  for (const tile of tiles) await player.click(board, tileId(board, tile));
}

export async function findPairs(world: World, player: Player, board: Message) {
  for (let tries = 0; tries < 30 && board.button("Quit"); tries++)
    await tryPair(world, player, board);
  expect(board.text).toContain("shows the standings");
}

export const linesOf = ({ text }: Message) =>
  text.split("\n").filter((line) => /\*\*.*\*\* · /.test(line) && !line.includes("Host"));
