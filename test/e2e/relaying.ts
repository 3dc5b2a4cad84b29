import type { Message, Player } from "../../playground/discord/index.ts";
import { idOfAction } from "../../playground/simulated/faces.ts";
import { startWorld, type WorldOptions } from "./world.ts";

/** Ann's relay, which Ben and Cy have joined. */
export async function relayLobby(options?: WorldOptions) {
  const world = await startWorld(options);
  const { ann, ben } = world;
  const cy = world.addPlayer("Cy");
  const board = (await ann.command("simon", { mode: "relay" })).message;
  for (const player of [ben, cy]) await player.click(board, "Join");
  return { world, board, ann, ben, cy };
}

export async function startedRelay(options?: WorldOptions) {
  const relay = await relayLobby(options);
  await relay.ann.click(relay.board, "Start");
  return relay;
}

/** Presses these colours, as in "red blue", and returns the outcome of the last. */
export async function pressPads(player: Player, board: Message, colours: string) {
  let outcome: Awaited<ReturnType<Player["click"]>>;
  for (const colour of colours.split(" "))
    outcome = await player.click(board, idOfAction(board.buttons, colour));
  return outcome;
}

/** Such as ["Ann · out", "Ben · playing", "Cy · next"]. */
export const readSeats = ({ text }: Message) =>
  [...text.matchAll(/^-# (?:▶️|⬜|❌) (.*)/gm)].map(([, line]) => line.replaceAll("**", ""));
