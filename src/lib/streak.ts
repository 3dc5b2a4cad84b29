import { DAY } from "./clock.ts";

export const DAYS_A_FREEZE = 7;
export const MAX_FREEZES = 2;

export interface Streak {
  days: number;
  /** The longest that it has ever been. */
  best: number;
  /** Each will cover one missed day. */
  freezes: number;
}

export interface History {
  /** The dates that were played, each once and the oldest first. */
  played: readonly string[];
  /** The dates that a change of time zone took away. They add nothing and break nothing. */
  skipped: readonly string[];
  /** It has not been missed yet. */
  today: string;
}

/** It is worked out from the dates alone, so the order in which games end cannot matter. */
export function streakOf({ played, skipped, today }: History, maxFreezes = MAX_FREEZES): Streak {
  const excused = new Set(skipped.map(numberOf));
  let [days, best, freezes, inARow] = [0, 0, 0, 0];
  let next = Number.POSITIVE_INFINITY;
  const missUpTo = (end: number): void => {
    for (let day = next; day < end && days > 0; day++) {
      if (excused.has(day)) continue;
      inARow = 0;
      if (freezes > 0) freezes--;
      else days = 0;
    }
  };
  for (const day of played.map(numberOf)) {
    missUpTo(day);
    best = Math.max(best, ++days);
    if (++inARow % DAYS_A_FREEZE === 0) freezes = Math.min(maxFreezes, freezes + 1);
    next = day + 1;
  }
  missUpTo(numberOf(today));
  return { days, best, freezes };
}

const numberOf = (day: string): number => Date.parse(day) / DAY;
