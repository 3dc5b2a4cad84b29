import type { Request } from "../../adapters/discord/request.ts";
import type { drawChart } from "../../adapters/pictures/chart.ts";
import type { Whose } from "../../adapters/store/stats.ts";
import type { TaskRunner } from "../../adapters/worker/tasks.ts";
import type { Logger } from "../../lib/log.ts";
import type { Block } from "../../ui/blocks.ts";
import type { Content, Reply } from "../../ui/reply.ts";
import { publicMessage, tell } from "../../ui/reply.ts";
import type { Translator } from "../../ui/translator.ts";
import type { RankingsDeps } from "../rankings/tables.ts";
import { altText, caption, chartOf } from "./chart.ts";
import { summaryOf } from "./summary.ts";
import { CHART_FILE, howToStart, viewChart, viewStats } from "./view.ts";

export interface StatsDeps extends RankingsDeps {
  worker: TaskRunner<{ drawChart: typeof drawChart }>;
  log: Logger;
}

/** The text goes first and the chart follows, so a chart that fails costs nothing else. */
export async function showStats(request: Request, deps: StatsDeps): Promise<Reply> {
  const { t, sharedT, guildId } = request;
  const inServer = guildId !== null;
  const named = request.userOption("player");
  const other = named?.id === request.player.id ? undefined : named;
  if (other?.bot) return tell(t("stats.bot"));
  if (other && !inServer) return tell(t("stats.onlyInServers"));

  const player = other ?? request.player;
  const whose = inServer ? { player: player.id, scope: guildId } : { player: player.id };
  const summary = await summaryOf(deps, whose);
  if (summary.games.every(({ played }) => played === 0))
    return tell(howToStart(t, deps.games, inServer, other));
  const stats = viewStats(sharedT, player, inServer, summary);
  const followUp = (): Promise<Content | undefined> =>
    withChart(sharedT, deps, whose, stats).catch(
      (err) => void deps.log.warn({ err }, "A chart was not drawn"),
    );
  return { ...publicMessage([stats]), followUp };
}

async function withChart(
  t: Translator,
  deps: StatsDeps,
  whose: Whose,
  stats: Block,
): Promise<Content | undefined> {
  const panels = await chartOf(t, deps, whose);
  if (panels.length === 0) return undefined;
  const data = await deps.worker.run("drawChart", panels);
  return {
    blocks: [stats, viewChart(altText(t, panels)), caption(panels)],
    files: [{ name: CHART_FILE, data }],
  };
}
