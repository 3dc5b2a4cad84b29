import { DAY } from "./clock.ts";

/** The UTC date, such as 2026-12-25. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function startOfDay(time: number): number {
  return time - (time % DAY);
}

/** Weeks start on Monday, UTC. */
export function startOfWeek(time: number): number {
  const daysSinceMonday = (new Date(time).getUTCDay() + 6) % 7;
  return startOfDay(time) - daysSinceMonday * DAY;
}

/** Days in a row that end with `day`, or with the day before while `day` is still to be played. */
export function streakOf(latestFirst: readonly string[], day: string): number {
  const last = Date.parse(day) - (latestFirst[0] === day ? 0 : DAY);
  const gap = latestFirst.findIndex((played, index) => played !== dayOf(last - index * DAY));
  return gap === -1 ? latestFirst.length : gap;
}
