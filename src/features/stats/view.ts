import { ComponentType } from "discord.js";
import type { Game, Player } from "../../games/game.ts";
import { describeScore } from "../../games/game.ts";
import { type Block, card, GOLD, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import type { Best, GameSummary, Summary } from "./summary.ts";

export const CHART_FILE = "results.png";

export function viewStats(
  t: Translator,
  player: Player,
  inServer: boolean,
  { games, streak, duels, parties }: Summary,
): Block {
  const hasDuels = duels.won + duels.lost + duels.drawn > 0;
  return card(
    GOLD,
    text(`## ${plain(player.name)}`, `-# ${t(inServer ? "stats.inServer" : "stats.everywhere")}`),
    ...games.map((game) => text(...gameLines(t, game))),
    text(
      t("stats.streak", { ...streak }),
      t(hasDuels ? "stats.duels" : "stats.noDuels", duels),
      parties.played > 0 && t("stats.parties", parties),
    ),
  );
}

/** It stands outside the card, whose padding would shrink it on a phone. */
export function viewChart(description: string): Block {
  const item = { media: { url: `attachment://${CHART_FILE}` }, description };
  return { type: ComponentType.MediaGallery, items: [item] };
}

/** `other` is the player asked about, if not the caller. */
export function howToStart(
  t: Translator,
  games: readonly Game[],
  inServer: boolean,
  other?: Player,
): string {
  const commands = t.anyOf([...games.map(({ id }) => `/${id}`), "/daily"]);
  if (other) return t("stats.otherEmpty", { name: plain(other.name), commands });
  return t("stats.empty", { where: inServer ? "server" : "anywhere", commands });
}

function gameLines(t: Translator, { game, played, bests }: GameSummary): string[] {
  const bestLine = ({ variant, daily, score, rank }: Best): string => {
    const key = game.ranking.variants.length > 1 ? "stats.variantBest" : "stats.best";
    const best = t(key, {
      kind: daily ? "daily" : "solo",
      variant: variant.label,
      score: describeScore(game, score),
    });
    return `- ${best}${rank ? ` · ${t("stats.rank", { rank })}` : ""}`;
  };
  return [`**${t(game.title)}** · ${t("stats.games", { count: played })}`, ...bests.map(bestLine)];
}
