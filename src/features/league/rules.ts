import { sum } from "../../lib/collections.ts";

export const GAMES_A_DAY = 3;
export const DAYS_COUNTED = 5;

/** The stars in one week that earn each medal. */
export const MEDAL_STARS = { gold: 36, silver: 24, bronze: 12 } as const;
export type Medal = keyof typeof MEDAL_STARS;
/** The best comes first. */
export const MEDALS: readonly Medal[] = ["gold", "silver", "bronze"];

/** More stars than a week's dailies can hold. */
const SORT_STEP = 1000;

/** What one daily earned. */
export interface Finish {
  day: string;
  stars: number;
}

export interface WeekScore {
  /** Those of the best games of the best days. */
  stars: number;
  /** Those of all the week's dailies. They split a tie. */
  total: number;
}

export function scoreDay(finishes: readonly Finish[], day: string): number {
  const stars = finishes.filter((it) => it.day === day).map((it) => it.stars);
  return sumOfBest(stars, GAMES_A_DAY);
}

export function scoreWeek(finishes: readonly Finish[]): WeekScore {
  const days = [...new Set(finishes.map(({ day }) => day))].map((day) => scoreDay(finishes, day));
  return {
    stars: sumOfBest(days, DAYS_COUNTED),
    total: sum(finishes.map(({ stars }) => stars)),
  };
}

/** The lowest is the champion's. Time has no part in it, since that would punish a slow link. */
export const toWeekSort = ({ stars, total }: WeekScore): number => 0 - (stars * SORT_STEP + total);

export const toWeekTotal = (sort: number): number => (0 - sort) % SORT_STEP;

export function findMedal(stars: number): Medal | undefined {
  return MEDALS.find((medal) => stars >= MEDAL_STARS[medal]);
}

export function findNextMedal(stars: number): Medal | undefined {
  return MEDALS.findLast((medal) => stars < MEDAL_STARS[medal]);
}

function sumOfBest(numbers: readonly number[], count: number): number {
  return sum(numbers.toSorted((a, b) => b - a).slice(0, count));
}
