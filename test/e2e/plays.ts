import type { Message, Player } from "../../playground/discord/index.ts";
import { PUZZLE_GRID, TIMED_GRID, unpack } from "../../src/games/match3/grid.ts";
import { findMoves } from "../../src/games/match3/runs.ts";
import type { State as Gemfall } from "../../src/games/match3/timed/rules.ts";
import type { Pairs } from "../../src/games/pairs/rules.ts";
import type { Simon } from "../../src/games/simon/rules.ts";
import { fixDeal } from "./fixed-deal.ts";
import type { World } from "./world.ts";

type Options = Parameters<Player["command"]>[1];

/** How to play one game, for tests that hold for all of them. */
export interface Play {
  game: string;
  timed: boolean;
  /** Returns a board that awaits a move. */
  begin(world: World, player: Player, options?: Options): Promise<Message>;
  /** A button that makes an ordinary move. */
  move(world: World, board: Message): Promise<string>;
  /** Plays to a score, and returns the button that would end the game. */
  nearlyFinish(world: World, player: Player, board: Message): Promise<string>;
}

export const pad = (colour: string) => colour[0].toUpperCase() + colour.slice(1);

export async function repeatRounds(world: World, player: Player, board: Message, rounds: number) {
  for (let round = 0; round < rounds; round++) {
    await world.passUntil(board, "Your turn");
    const { sequence, position } = await world.stateOf<Simon>(board);
    for (const colour of sequence.slice(position)) await player.click(board, pad(colour));
  }
  await world.passUntil(board, "Your turn");
}

export async function wrongPad(world: World, board: Message) {
  const { sequence, position } = await world.stateOf<Simon>(board);
  const plausible = sequence.slice(position, position + 2);
  return pad(["red", "green", "blue"].find((colour) => !plausible.includes(colour)) ?? "");
}

/** The tiles of each pair not yet found. */
export async function pairsLeft(world: World, board: Message) {
  const state = await world.stateOf<Pairs & { phase?: string }>(board);
  const { board: rows, matches } = (state.phase ? state.board : state) as Pairs;
  const faces = rows.flat();
  return [...new Set(faces)]
    .filter((face) => !matches.includes(face))
    .map((face) => [faces.indexOf(face) + 1, faces.lastIndexOf(face) + 1].map(String));
}

export async function typeIn(player: Player, board: Message, button: string, typed: string) {
  return player.submit((await player.click(board, button)).modal, typed);
}

export async function scoreGems(world: World, player: Player, board: Message) {
  const state = await world.stateOf<Gemfall>(board);
  const grid = "mode" in state ? PUZZLE_GRID : TIMED_GRID;
  const [{ swap }] = findMoves(unpack(state.board), grid);
  await typeIn(player, board, "Type", grid.swapName(swap));
  if (grid === PUZZLE_GRID) await world.passUntil(board, "💡");
  return (await world.stateOf<Gemfall>(board)).score;
}

const pairs = {
  timed: false,
  move: async (_: World, board: Message) =>
    board.buttons.find(({ label, emoji, disabled }) => /^\d+$/.test(label) && !emoji && !disabled)
      ?.label ?? "",
  async nearlyFinish(world: World, player: Player, board: Message) {
    await fixDeal(world, board);
    const tiles = (await pairsLeft(world, board)).flat();
    for (const tile of tiles.slice(0, -1)) await player.click(board, tileId(board, tile));
    return tileId(board, tiles.at(-1) ?? "");
  },
};

/** By id, because a face-up card's label is a rank, which can look like a position. */
export const tileId = (board: Message, tile: string) =>
  board.buttons.find(({ customId }) => customId.endsWith(`:${tile}`))?.customId ?? "";

export const SIMON: Play = {
  game: "simon",
  timed: true,
  /** Round 3, so that the next two presses do not end a round. */
  async begin(world, player, options) {
    const board = (await player.command("simon", options)).message;
    await player.click(board, "Start New Game");
    await repeatRounds(world, player, board, 2);
    return board;
  },
  async move(world, board) {
    const { sequence, position } = await world.stateOf<Simon>(board);
    return pad(sequence[position]);
  },
  nearlyFinish: (world, _, board) => wrongPad(world, board),
};

export const MEMORY: Play = {
  ...pairs,
  game: "memory",
  begin: async (_, player, options) =>
    (await player.command("memory", { mode: "full", ...options })).message,
};

export const CONCENTRATION: Play = {
  ...pairs,
  game: "concentration",
  async begin(_, player, options) {
    const menu = (await player.command("concentration", options)).message;
    return (await typeIn(player, menu, "Play", player.name)).message;
  },
};

export const GEMFALL: Play = {
  game: "match3",
  timed: true,
  async begin(_, player, options) {
    return (await player.click((await player.command("match3", options)).message, "Start")).message;
  },
  move: async () => "⬅️",
  async nearlyFinish(world, player, board) {
    await scoreGems(world, player, board);
    // Puzzle asks first.
    if (board.text.includes("Puzzle")) await player.click(board, "Exit");
    return "Exit";
  },
};

export const PLAYS = [SIMON, MEMORY, CONCENTRATION, GEMFALL];

export async function playToEnd(play: Play, world: World, player: Player, board?: Message) {
  const used = board ?? (await play.begin(world, player));
  await player.click(used, await play.nearlyFinish(world, player, used));
  return used;
}

export const isCallback = ({ route }: { route: string }) => route.endsWith("/callback");
export const isEdit = ({ method }: { method: string }) => method === "PATCH";
