import { ComponentType } from "discord.js";
import type { Request } from "../../discord/request.ts";
import { describeScore, type Game, type Player } from "../../games/game.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, card, GOLD, text } from "../../ui/blocks.ts";
import { type Content, publicMessage, type Reply, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { addPicture } from "../boards/replies.ts";
import { streakLine } from "../daily/views.ts";
import { medalsLine } from "../league/pages.ts";
import type { Whose } from "../results/history.ts";
import { viewProgress } from "../review/lists.ts";
import { chooseArt } from "../settings/look.ts";
import { altText, buildChart, caption } from "./stats-chart.ts";
import { type Best, type GameSummary, readSummary, type Summary } from "./stats-summary.ts";

/** The totals go first. The skill and the chart take longer, so they follow. */
export async function showStats(request: Request, app: App): Promise<Reply> {
  const { t, sharedT, guildId } = request;
  const inServer = guildId !== null;
  const named = request.userOption("player");
  const other = named?.id === request.player.id ? undefined : named;
  if (other?.bot) return tell(t("stats.bot"));
  if (other && !inServer) return tell(t("stats.onlyInServers"));

  const player = other ?? request.player;
  const whose = inServer ? { player: player.id, scope: guildId } : { player: player.id };
  const summary = await readSummary(app, whose);
  if (summary.games.every(({ played }) => played === 0))
    return tell(howToStart(t, app.games, inServer, other));
  const stats = viewStats(sharedT, await chooseArt(request, app), player, inServer, summary);
  const followUp = async (): Promise<Content | undefined> => {
    const progress = await viewProgress(sharedT, app, whose);
    const chart = await addPicture(request, app, [], () => chartContent(sharedT, app, whose));
    if (!chart && progress.length === 0) return undefined;
    return { blocks: [stats, ...(chart?.blocks ?? []), ...progress], files: chart?.files };
  };
  return { ...publicMessage([stats]), followUp };
}

async function chartContent(t: Translator, app: App, whose: Whose): Promise<Content | undefined> {
  const panels = await buildChart(t, app, whose);
  if (panels.length === 0) return undefined;
  const data = await app.worker.run("drawChart", panels);
  return {
    blocks: [viewChart(altText(t, panels)), caption(panels)],
    files: [{ name: CHART_FILE, data }],
  };
}

export const CHART_FILE = "results.png";

export function viewStats(
  t: Translator,
  art: Art,
  player: Player,
  inServer: boolean,
  { games, streak, medals, duels, parties }: Summary,
): Block {
  const hasDuels = duels.won + duels.lost + duels.drawn > 0;
  return card(
    GOLD,
    text(`## ${plain(player.name)}`, `-# ${t(inServer ? "stats.inServer" : "stats.everywhere")}`),
    ...games.map((game) => text(...gameLines(t, game))),
    text(
      medalsLine(t, art, medals),
      streakLine(t, art, streak),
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
      score: describeScore(game, variant.id, score),
    });
    return `- ${best}${rank ? ` · ${t("stats.rank", { rank })}` : ""}`;
  };
  return [`**${t(game.title)}** · ${t("stats.games", { count: played })}`, ...bests.map(bestLine)];
}
