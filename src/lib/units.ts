import { DAY, HOUR, MINUTE, SECOND } from "./clock.ts";

// These are for the operator. Players' text comes from the catalogue.

const SIZES = { GB: 1e9, MB: 1e6, kB: 1e3 };
const SPANS = { day: DAY, hour: HOUR, minute: MINUTE, second: SECOND };

/** Such as "1.5 MB". */
export function sizeText(bytes: number): string {
  const [unit, size] = Object.entries(SIZES).find(([, size]) => bytes >= size) ?? ["bytes", 1];
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}

/** In whole units of the largest kind that fits, such as "3 days". */
export function spanText(ms: number): string {
  const [unit, span] = Object.entries(SPANS).find(([, span]) => ms >= span) ?? ["second", SECOND];
  return countText(Math.max(0, Math.floor(ms / span)), unit);
}

/** Such as "1 row" or "2,500 rows". */
export function countText(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
