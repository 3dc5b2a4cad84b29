import type { MomentTimezone, MomentZone } from "moment-timezone";
import { DAY, HOUR, MINUTE } from "./clock.ts";
import { requireInstalled } from "./package.ts";

export const UTC = "UTC";
export const DAYS_A_WEEK = 7;

/** A date ends last in UTC-12. */
const LATEST_ZONE = -12 * HOUR;

/** The UTC date, such as 2026-12-25. */
export function toDay(time: number): string {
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

export function addDays(day: string, days: number): string {
  return toDay(Date.parse(day) + days * DAY);
}

/** The dates from `first` up to `end`, which is left out. */
export function daysUpTo(first: string, end: string): string[] {
  const length = Math.max(0, (Date.parse(end) - Date.parse(first)) / DAY);
  return Array.from({ length }, (_, index) => addDays(first, index));
}

export const findMonday = (day: string): string => toDay(startOfWeek(Date.parse(day)));

export const findSunday = (day: string): string => addDays(findMonday(day), DAYS_A_WEEK - 1);

/** The earliest date that has not yet ended everywhere on Earth. */
export const oldestLiveDay = (time: number): string => toDay(time + LATEST_ZONE);

/** When a date ends in the last place on Earth. */
export const findLatestEnd = (day: string): number => Date.parse(day) + DAY - LATEST_ZONE;

/** The date on the clocks of a time zone, such as "America/Sao_Paulo". */
export function dayIn(zone: string, time: number): string {
  return toDay(time + offsetAt(zone, time));
}

/** The time on the clocks of a zone, such as 21:05. */
export function clockIn(zone: string, time: number): string {
  return new Date(time + offsetAt(zone, time)).toISOString().slice(11, 16);
}

/**
 * When a zone's clocks show this hour of this date. An hour that daylight saving repeats counts the
 * first time. One that it skips moves to the next hour, or to the one before if the date ends there.
 */
export function timeIn(zone: string, day: string, hour = 0): number {
  const shown = Date.parse(day) + hour * HOUR;
  const [byOldOffset, byNewOffset] = [
    shown - offsetAt(zone, shown - DAY),
    shown - offsetAt(zone, shown + DAY),
  ];
  const fits = (time: number): boolean => time + offsetAt(zone, time) === shown;
  if (fits(byOldOffset)) return byOldOffset;
  return fits(byNewOffset) || dayIn(zone, byOldOffset) !== day ? byNewOffset : byOldOffset;
}

/** How far a zone's clocks are ahead of UTC. It throws a `RangeError` for an unknown zone. */
export function offsetAt(zone: string, time: number): number {
  if (zone === UTC) return 0;
  const rules = findZoneRules(zone);
  if (!rules) throw new RangeError(`Unknown time zone: ${zone}`);
  return -rules.utcOffset(time) * MINUTE;
}

export const isZone = (name: string): boolean => findZoneRules(name) !== null;

/**
 * Node's own rules are as old as its release, so these come from a package. It takes a few
 * megabytes, and is loaded only once a server has left UTC.
 */
export function findZoneRules(name: string): MomentZone | null {
  return (requireInstalled("moment-timezone") as { tz: MomentTimezone }).tz.zone(name);
}
