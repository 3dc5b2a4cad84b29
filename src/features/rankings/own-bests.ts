import { bestsOf } from "../../adapters/store/results.ts";
import type { App } from "../../app.ts";
import { type Block, card, text } from "../../ui/blocks.ts";
import { bestOf } from "../stats/summary.ts";
import { choicesOf, GOLD, titleOf } from "./tables.ts";

/** A player's best in each table, wherever it was set. */
export async function ownBests({ games, store }: App, playerId: string): Promise<Block[]> {
  const rows = await bestsOf(store.db, playerId);
  const lines = choicesOf(games).flatMap((choice) => {
    const { game, variant, daily } = choice;
    const scores = rows
      .filter((row) => row.game === game.id && row.variant === variant.id)
      .flatMap((row) => row.best ?? []);
    if (daily || scores.length === 0) return [];
    return [`${titleOf(choice)}: **${game.ranking.describe(bestOf(game, scores))}**`];
  });
  const none = `You have no best yet. Finish a game of /${games[0]?.id} to set one.`;
  return [card(GOLD, text("## Your bests", ...(lines.length > 0 ? lines : [none])))];
}
