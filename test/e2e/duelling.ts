import { expect } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import { startWorld, type World } from "./world.ts";

export const challenge = async ({ ann, ben }: World, game: string) =>
  (await ann.command(game, { opponent: ben })).message;

export async function accepted(game: string) {
  const world = await startWorld();
  const duel = await challenge(world, game);
  await world.ben.click(duel, "Accept");
  return { world, duel, ann: world.ann, ben: world.ben };
}

/** Presses Quit or Forfeit on a duel's message, and answers the question that follows. */
export async function forfeit(player: Player, duel: Message) {
  const { message } = await player.click(duel, duel.button("Forfeit") ? "Forfeit" : "Quit");
  await player.click(message, "Forfeit");
}

export async function expectOutcomes(world: World, outcomes: Record<string, string>) {
  const results = await world.results();
  expect(Object.fromEntries(results.map(({ name, outcome }) => [name, outcome]))).toEqual(outcomes);
  expect(await world.db.selectFrom("bests").selectAll().execute()).toEqual([]);
  expect([await world.sessions(), world.services.sessions.activeCount]).toEqual([[], 0]);
}
