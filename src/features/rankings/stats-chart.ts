import { describeScore, findScoring } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
import type { Block } from "../../ui/blocks.ts";
import { text } from "../../ui/blocks.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { latestPoints, type Point, type Whose } from "../results/history.ts";
import type { Choice } from "../results/leaderboards.ts";
import { choiceTitle, listChoices, pickBest } from "../results/leaderboards.ts";
import type { Panel } from "./draw-chart.ts";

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
type DescribedPanel = Panel & { title: string; note: string; course: string };

/** A panel for each of the games played last, in the way in which it was played last. */
export async function buildChart(
  t: Translator,
  { games, store }: App,
  whose: Whose,
): Promise<DescribedPanel[]> {
  const series: Series[] = [];
  for (const choice of listChoices(games)) {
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
    .map((it) => buildPanel(t, it));
}

export function altText(t: Translator, panels: readonly DescribedPanel[]): string {
  const sentences = panels.map(({ course }) => course);
  return [t("stats.chart.alt"), ...sentences].join(" ").slice(0, MAX_ALT_TEXT);
}

/** A line for each panel, from the top down. */
export function caption(panels: readonly DescribedPanel[]): Block {
  return text(...panels.map(({ title, note }) => `-# ${title} · ${note}`));
}

function buildPanel(t: Translator, { choice, points, firstAt, lastAt }: Series): DescribedPanel {
  const { game, variant } = choice;
  const scoring = findScoring(game, variant.id);
  const scores = points.map(({ score }) => score);
  const [title, best] = [choiceTitle(t, choice), pickBest(choice, scores)];
  const [firstDay, lastDay] = [dayOf(firstAt), dayOf(lastAt)];
  const course = t(firstDay === lastDay ? "stats.chart.oneDay" : "stats.chart.days", {
    title,
    count: scores.length,
    firstDay: t.day(firstDay),
    lastDay: t.day(lastDay),
    first: describeScore(game, variant.id, scores[0] ?? 0),
    latest: describeScore(game, variant.id, scores.at(-1) ?? 0),
    best: describeScore(game, variant.id, best),
  });
  const note = t("stats.chart.note", { unit: t(scoring.unit), best: scoring.best });
  return { icon: game.icon.layers, title, note, course, scores, best, firstDay, lastDay };
}
