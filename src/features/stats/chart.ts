import type { Panel } from "../../adapters/pictures/chart.ts";
import { latestPoints, type Point, type Whose } from "../../adapters/store/stats.ts";
import type { Game } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
import type { Translator } from "../../ui/translator.ts";
import type { RankingsDeps } from "../rankings/tables.ts";
import { bestOf, titleOf } from "../rankings/tables.ts";

// More of either would be too small to read on a phone.
const MAX_POINTS = 30;
const MAX_PANELS = 4;
const MAX_ALT_TEXT = 1024;

/** A panel of the picture, with what its alt text needs besides. */
type DescribedPanel = Panel & { unit: string };

/** A panel for each of the games played last, in the variant played last. */
export async function chartOf(
  t: Translator,
  { games, store }: RankingsDeps,
  whose: Whose,
): Promise<DescribedPanel[]> {
  const points = await latestPoints(store.db, whose, MAX_POINTS);
  const lastPlayed = (game: Game): number => points.findLastIndex((it) => it.game === game.id);
  return games
    .toSorted((one, other) => lastPlayed(other) - lastPlayed(one))
    .flatMap((game) => panelOf(t, game, points) ?? [])
    .slice(0, MAX_PANELS);
}

export function altText(t: Translator, panels: readonly DescribedPanel[]): string {
  const sentences = panels.map(({ title, unit, scores, best, firstDay, lastDay }) => {
    const course = {
      count: scores.length,
      first: scores[0] ?? 0,
      latest: scores.at(-1) ?? 0,
      best,
    };
    const key = firstDay === lastDay ? "stats.chart.oneDay" : "stats.chart.days";
    return t(key, { title, unit, firstDay, lastDay, ...course });
  });
  return [t("stats.chart.alt"), ...sentences].join(" ").slice(0, MAX_ALT_TEXT);
}

function panelOf(t: Translator, game: Game, all: readonly Point[]): DescribedPanel | undefined {
  const last = all.findLast((point) => point.game === game.id);
  const variant = game.ranking.variants.find(({ id }) => id === last?.variant);
  if (!last || !variant) return undefined;
  const points = all.filter((point) => point.game === game.id && point.variant === variant.id);
  const scores = points.map(({ score }) => score);
  return {
    title: titleOf(t, { game, variant }),
    unit: t(game.ranking.unit),
    note: t("stats.chart.note", { unit: t(game.ranking.unit), best: game.ranking.best }),
    scores,
    best: bestOf(game, scores),
    firstDay: dayOf((points[0] ?? last).at),
    lastDay: dayOf(last.at),
  };
}
