import type { Request } from "../../adapters/discord/request.ts";
import type { drawChart } from "../../adapters/pictures/chart.ts";
import type { Whose } from "../../adapters/store/stats.ts";
import type { TaskRunner } from "../../adapters/worker/tasks.ts";
import type { Logger } from "../../lib/log.ts";
import type { Content, Reply } from "../../ui/reply.ts";
import { publicMessage, tell } from "../../ui/reply.ts";
import type { Translator } from "../../ui/translator.ts";
import type { RankingsDeps } from "../rankings/tables.ts";
import type { ProgressDeps } from "../review/progress.ts";
import { viewProgress } from "../review/progress.ts";
import { altText, caption, chartOf } from "./chart.ts";
import { summaryOf } from "./summary.ts";
import { CHART_FILE, howToStart, viewChart, viewStats } from "./view.ts";

export interface StatsDeps extends RankingsDeps, ProgressDeps {
  worker: TaskRunner<{ drawChart: typeof drawChart }>;
  log: Logger;
}

/** The totals go first. The skill and the chart take longer, so they follow. */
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
  const followUp = async (): Promise<Content | undefined> => {
    const progress = await viewProgress(sharedT, deps, whose);
    const chart = await chartContent(sharedT, deps, whose).catch(
      (err) => void deps.log.warn({ err }, "A chart was not drawn"),
    );
    if (!chart && progress.length === 0) return undefined;
    return { blocks: [stats, ...(chart?.blocks ?? []), ...progress], files: chart?.files };
  };
  return { ...publicMessage([stats]), followUp };
}

async function chartContent(
  t: Translator,
  deps: StatsDeps,
  whose: Whose,
): Promise<Content | undefined> {
  const panels = await chartOf(t, deps, whose);
  if (panels.length === 0) return undefined;
  const data = await deps.worker.run("drawChart", panels);
  return {
    blocks: [viewChart(altText(t, panels)), caption(panels)],
    files: [{ name: CHART_FILE, data }],
  };
}
