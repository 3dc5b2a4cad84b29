import type { Game, Variant } from "../../games/game.ts";

export const GOLD = 0xf0b232;

export const PERIODS = { all: "All time", week: "This week", today: "Today" } as const;
export type Period = keyof typeof PERIODS;

export const isPeriod = (value = ""): value is Period => Object.hasOwn(PERIODS, value);

/** One table that a player can pick. */
export interface Choice {
  game: Game;
  variant: Variant;
  daily?: boolean;
}

export function choicesOf(games: readonly Game[]): Choice[] {
  const solo = games.flatMap((game) => game.ranking.variants.map((variant) => ({ game, variant })));
  const daily = solo.filter(({ variant }) => variant.daily);
  return [...solo, ...daily.map((choice) => ({ ...choice, daily: true }))];
}

export const choiceId = ({ game, variant, daily }: Choice): string =>
  `${game.id}/${variant.id}${daily ? "/daily" : ""}`;

export function titleOf({ game, variant, daily }: Choice): string {
  const title = daily ? `Daily ${game.title}` : game.title;
  return game.ranking.variants.length > 1 ? `${title} · ${variant.label}` : title;
}
