import { latestPoints, type Point, type Whose } from "../../adapters/store/stats.ts";
import type { App } from "../../app.ts";
import type { Game } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
import { count } from "../../ui/text.ts";
import { titleOf } from "../rankings/tables.ts";
import { bestOf } from "./summary.ts";

// More of either would be too small to read on a phone.
const MAX_POINTS = 30;
const MAX_PANELS = 4;
const MAX_ALT_TEXT = 1024;

/** One game's results, the oldest first. Units differ, so games cannot share an axis. */
export interface Panel {
  title: string;
  unit: string;
  better: "lower" | "higher";
  scores: number[];
  best: number;
  firstDay: string;
  lastDay: string;
}

/** A panel for each of the games played last, in the variant played last. */
export async function chartOf({ games, store }: App, whose: Whose): Promise<Panel[]> {
  const points = await latestPoints(store.db, whose, MAX_POINTS);
  const lastPlayed = (game: Game): number => points.findLastIndex((it) => it.game === game.id);
  return games
    .toSorted((one, other) => lastPlayed(other) - lastPlayed(one))
    .flatMap((game) => panelOf(game, points) ?? [])
    .slice(0, MAX_PANELS);
}

export function altText(panels: readonly Panel[]): string {
  const sentences = panels.map(({ title, unit, scores, best, firstDay, lastDay }) => {
    const days = firstDay === lastDay ? `on ${lastDay}` : `from ${firstDay} to ${lastDay}`;
    const course = `first ${scores[0]}, latest ${scores.at(-1)}, best ${best}`;
    return `${title}, ${count(scores.length, "result")} ${days}, in ${unit}: ${course}.`;
  });
  return ["Line chart of results over time.", ...sentences].join(" ").slice(0, MAX_ALT_TEXT);
}

function panelOf(game: Game, all: readonly Point[]): Panel | undefined {
  const last = all.findLast((point) => point.game === game.id);
  const variant = game.ranking.variants.find(({ id }) => id === last?.variant);
  if (!last || !variant) return undefined;
  const points = all.filter((point) => point.game === game.id && point.variant === variant.id);
  const scores = points.map(({ score }) => score);
  return {
    title: titleOf({ game, variant }),
    unit: game.ranking.unit,
    better: game.ranking.best === "lowest" ? "lower" : "higher",
    scores,
    best: bestOf(game, scores),
    firstDay: dayOf((points[0] ?? last).at),
    lastDay: dayOf(last.at),
  };
}
