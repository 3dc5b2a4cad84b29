import { ComponentType } from "discord.js";
import type { Game, Player } from "../../games/game.ts";
import { type Block, card, text } from "../../ui/blocks.ts";
import { count, plain } from "../../ui/text.ts";
import { GOLD } from "../rankings/tables.ts";
import { altText, type Panel } from "./chart.ts";
import type { Best, GameSummary, Summary } from "./summary.ts";

export const CHART_FILE = "results.png";

export function viewStats(player: Player, inServer: boolean, summary: Summary): Block {
  const { won, lost, drawn } = summary.duels;
  const record = won + lost + drawn > 0 ? `${won} won · ${lost} lost · ${drawn} drawn` : "none yet";
  return card(
    GOLD,
    text(`## ${plain(player.name)}`, inServer ? "-# In this server" : "-# In all servers and DMs"),
    ...summary.games.map((game) => text(...gameLines(game))),
    text(`**Daily streak:** ${count(summary.streak, "day")}`, `**Duels:** ${record}`),
  );
}

/** It stands outside the card, whose padding would shrink it on a phone. */
export function viewChart(panels: readonly Panel[]): Block {
  const item = { media: { url: `attachment://${CHART_FILE}` }, description: altText(panels) };
  return { type: ComponentType.MediaGallery, items: [item] };
}

/** `other` is the player asked about, if not the caller. */
export function howToStart(games: readonly Game[], inServer: boolean, other?: Player): string {
  const who = other ? `**${plain(other.name)}** has` : "You have";
  const commands = games.map(({ id }) => `/${id}`).join(", ");
  return `${who} no finished games${inServer ? " in this server" : ""} yet. To start, type ${commands} or /daily.`;
}

function gameLines({ game, played, bests }: GameSummary): string[] {
  const bestLine = ({ variant, score, rank }: Best): string => {
    const label = game.ranking.variants.length > 1 ? `${variant.label}: best` : "Best:";
    return `- ${label} ${game.ranking.describe(score)}${rank ? ` · rank ${rank}` : ""}`;
  };
  return [`**${game.title}** · ${count(played, "game")}`, ...bests.map(bestLine)];
}
