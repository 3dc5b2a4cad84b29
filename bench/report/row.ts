export interface Figure {
  label: string;
  value: number;
}

/** A figure worked out from a row's, with the target that it has to meet, if any. */
export interface Check extends Figure {
  unit: string;
  target?: { bound: "at most" | "at least" | "exactly"; limit: number };
  met?: boolean;
}

export interface Row {
  title: string;
  /** Of all its figures. */
  unit: string;
  figures: Figure[];
  checks: Check[];
  notes: string[];
}

export interface Report {
  /** A smoke run, whose figures are not to be quoted. */
  quick: boolean;
  machine: string;
  seconds: number;
  rows: (Row & { measure: string })[];
  /** Measures that gave no figures. */
  omitted: { measure: string; status: "skipped" | "failed"; reason: string }[];
}

export const figure = (label: string, value: number): Figure => ({ label, value });

/** NaN, which comes of having nothing to measure, meets no target. */
export function check(label: string, value: number, unit: string, target?: Check["target"]): Check {
  if (!target) return { label, value, unit };
  const { bound, limit } = target;
  const verdicts = {
    "at most": value <= limit,
    "at least": value >= limit,
    exactly: value === limit,
  };
  return { label, value, unit, target, met: verdicts[bound] };
}

export const atMost = (limit: number): Check["target"] => ({ bound: "at most", limit });
export const atLeast = (limit: number): Check["target"] => ({ bound: "at least", limit });
export const exactly = (limit: number): Check["target"] => ({ bound: "exactly", limit });

const WHOLE_FROM = 1000;
/** Enough to show on which side of a target a ratio falls. */
const DIGITS = 4;

export function amount(value: number, unit = ""): string {
  const rounded = value >= WHOLE_FROM ? Math.round(value) : Number(value.toPrecision(DIGITS));
  const digits = rounded.toLocaleString("en");
  return /^[a-zµ]/i.test(unit) ? `${digits} ${unit}` : digits + unit;
}

export function heading({ quick, machine }: Report): string {
  return quick ? `QUICK SMOKE RUN: do not quote these figures. ${machine}` : machine;
}
