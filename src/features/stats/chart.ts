import type { Panel } from "../../adapters/pictures/chart.ts";
import { latestPoints, type Point, type Whose } from "../../adapters/store/stats.ts";
import { dayOf } from "../../lib/calendar.ts";
import type { Block } from "../../ui/blocks.ts";
import { text } from "../../ui/blocks.ts";
import type { Translator } from "../../ui/translator.ts";
import type { Choice, RankingsDeps } from "../rankings/tables.ts";
import { bestOf, choicesOf, titleOf } from "../rankings/tables.ts";

// More of either would be too small to read on a phone.
const MAX_POINTS = 30;
const MAX_PANELS = 4;
const MAX_ALT_TEXT = 1024;

interface Series {
  choice: Choice;
  points: Point[];
  firstAt: number;
  lastAt: number;
}

/** A panel of the picture, with the words for its caption and alt text. */
type DescribedPanel = Panel & { title: string; unit: string; note: string };

/** A panel for each of the games played last, in the way in which it was played last. */
export async function chartOf(
  t: Translator,
  { games, store }: RankingsDeps,
  whose: Whose,
): Promise<DescribedPanel[]> {
  const series: Series[] = [];
  for (const choice of choicesOf(games)) {
    const kind = {
      game: choice.game.id,
      variant: choice.variant.id,
      slot: choice.daily ? "daily" : "solo",
    } as const;
    const points = await latestPoints(store.db, { ...whose, ...kind }, MAX_POINTS);
    const [first, last] = [points[0], points.at(-1)];
    if (first && last) series.push({ choice, points, firstAt: first.at, lastAt: last.at });
  }
  return series
    .sort((one, other) => other.lastAt - one.lastAt)
    .filter(
      ({ choice }, index, all) => all.findIndex((it) => it.choice.game === choice.game) === index,
    )
    .slice(0, MAX_PANELS)
    .map((it) => panelOf(t, it));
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

/** A line for each panel, from the top down. */
export function caption(panels: readonly DescribedPanel[]): Block {
  return text(...panels.map(({ title, note }) => `-# ${title} · ${note}`));
}

function panelOf(t: Translator, { choice, points, firstAt, lastAt }: Series): DescribedPanel {
  const { game } = choice;
  const scores = points.map(({ score }) => score);
  const unit = t(game.ranking.unit);
  return {
    icon: game.icon.layers,
    title: titleOf(t, choice),
    unit,
    note: t("stats.chart.note", { unit, best: game.ranking.best }),
    scores,
    best: bestOf(game, scores),
    firstDay: dayOf(firstAt),
    lastDay: dayOf(lastAt),
  };
}
