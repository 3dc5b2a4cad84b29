import { bestsOf } from "../../adapters/store/results.ts";
import { describeScore } from "../../games/game.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, card, GOLD, text } from "../../ui/blocks.ts";
import type { Translator } from "../../ui/translator.ts";
import type { RankingsDeps } from "./tables.ts";
import { bestOf, choicesOf, titleOf } from "./tables.ts";

/** A player's best in each table, wherever it was set. */
export async function ownBests(
  t: Translator,
  art: Art,
  { games, store }: RankingsDeps,
  playerId: string,
): Promise<Block[]> {
  const rows = await bestsOf(store.db, playerId);
  const lines = choicesOf(games).flatMap((choice) => {
    const { game, variant, daily } = choice;
    const scores = rows
      .filter((row) => row.game === game.id && row.variant === variant.id)
      .flatMap((row) => row.best ?? []);
    if (daily || scores.length === 0) return [];
    return [
      `${art.inText(game.icon)} ${t("leaderboard.ownBest", { table: titleOf(t, choice), score: describeScore(game, bestOf(game, scores)) })}`,
    ];
  });
  const none = t("leaderboard.noBests", { game: games[0]?.id ?? "" });
  return [
    card(GOLD, text(`## ${t("leaderboard.ownBests")}`, ...(lines.length > 0 ? lines : [none]))),
  ];
}
