import { findScoring, type Game, type Scoring } from "../../games/game.ts";
import { LEVEL_VARIANT } from "../../games/level.ts";
import { toDay } from "../../lib/calendar.ts";
import type { Block } from "../../ui/blocks.ts";
import { text } from "../../ui/blocks.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { latestPoints, type Point, type Whose } from "../results/history.ts";
import type { Choice } from "../results/leaderboards.ts";
import { choiceTitle } from "../results/leaderboards.ts";
import type { Panel } from "./draw-chart.ts";

// More of either would be too small to read on a phone.
const MAX_POINTS = 30;
const MAX_PANELS = 2;
/** One result would be a dot, which shows no progress. */
const MIN_POINTS = 2;
const MAX_ALT_TEXT = 1024;
/** The scores of different levels cannot be compared, but their stars can. */
const STARS: Scoring = { best: "highest", unit: "league.unit", score: "league.stars" };

interface Series {
  choice: Choice;
  points: Point[];
  firstAt: number;
  lastAt: number;
}

/** A panel of the picture, with the words for its caption and alt text. */
type DescribedPanel = Panel & { title: string; note: string; course: string };

/** A panel for each of the ways in which the game was played last. */
export async function buildChart(
  t: Translator,
  { store }: App,
  game: Game,
  whose: Whose,
): Promise<DescribedPanel[]> {
  const series: Series[] = [];
  for (const choice of listKinds(game)) {
    const kind = {
      game: choice.game.id,
      variant: choice.variant.id,
      slot: choice.daily ? "daily" : "solo",
    } as const;
    const points = await latestPoints(store.db, { ...whose, ...kind }, MAX_POINTS);
    const [first, last] = [points[0], points.at(-1)];
    if (first && last && points.length >= MIN_POINTS)
      series.push({ choice, points, firstAt: first.at, lastAt: last.at });
  }
  return series
    .sort((one, other) => other.lastAt - one.lastAt)
    .slice(0, MAX_PANELS)
    .map((it) => buildPanel(t, it));
}

/** Each way of playing whose results can be compared with one another. */
function listKinds(game: Game): Choice[] {
  const { variants } = game.ranking;
  const dailies = [...variants, { id: LEVEL_VARIANT, label: game.title }];
  return [
    ...variants.map((variant) => ({ game, variant })),
    ...dailies.map((variant) => ({ game, variant, daily: true })),
  ];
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
  const isLevel = variant.id === LEVEL_VARIANT;
  const scoring = isLevel ? STARS : findScoring(game, variant.id);
  const scores = points.map(({ score, stars }) => (isLevel ? (stars ?? 0) : score));
  const best = scoring.best === "lowest" ? Math.min(...scores) : Math.max(...scores);
  const title = choiceTitle(t, choice);
  const [firstDay, lastDay] = [toDay(firstAt), toDay(lastAt)];
  const describe = (count: number): Text => msg(scoring.score, { count });
  const course = t(firstDay === lastDay ? "stats.chart.oneDay" : "stats.chart.days", {
    title,
    count: scores.length,
    firstDay: t.day(firstDay),
    lastDay: t.day(lastDay),
    first: describe(scores[0] ?? 0),
    latest: describe(scores.at(-1) ?? 0),
    best: describe(best),
  });
  const note = t("stats.chart.note", { unit: t(scoring.unit), best: scoring.best });
  return { icon: game.icon.layers, title, note, course, scores, best, firstDay, lastDay };
}
