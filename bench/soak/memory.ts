import type { Report } from "./report.ts";

export const MEGABYTE = 1024 * 1024;
/** Live games, open sockets and type feedback come and go by about this much. */
const NOISE = 1.5 * MEGABYTE;
/** Less than it takes to keep even one interaction's token. */
const BYTES_AN_INTERACTION = 50;

export interface Weighing {
  heap: number;
  /** How many interactions had been answered by then. */
  interactions: number;
}

/**
 * The first third of the weighings is warm-up. The lightest of the last third is compared with the
 * lightest of the middle one, since requests under way only ever add weight.
 */
export function judgeMemory(weighings: readonly Weighing[], report: Report): string {
  const third = Math.floor(weighings.length / 3);
  const lightest = (some: Weighing[]) => some.sort((a, b) => a.heap - b.heap)[0];
  const early = lightest(weighings.slice(third, 2 * third));
  const late = lightest(weighings.slice(2 * third));
  const interactions =
    (weighings.at(-1)?.interactions ?? 0) - (weighings[third]?.interactions ?? 0);
  if (!early || !late) {
    report.fail("too-little", "The heap was weighed too few times.");
    return "The heap was not weighed.";
  }
  const allowed = NOISE + BYTES_AN_INTERACTION * interactions;
  const mb = (bytes: number): string => (bytes / MEGABYTE).toFixed(2);
  const line =
    `The heap grew by ${mb(late.heap - early.heap)} MB over ${interactions} interactions, ` +
    `of ${mb(allowed)} allowed. It weighed ${weighings.map(({ heap }) => mb(heap)).join(", ")}.`;
  if (late.heap - early.heap > allowed) report.fail("memory", line);
  return line;
}
