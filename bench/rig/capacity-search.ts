import { SECOND } from "../../src/lib/clock.ts";
import type { Plan } from "../plan.ts";
import type { Click } from "../players/pace.ts";
import { median, percentile } from "../stats.ts";

const P99_LIMIT_MS = SECOND;
const FIRST_CROWD = 25;
/** Scouting only finds where to look, and warms the bot up. */
const SCOUT_SECONDS = 2;
const STEP = 1.12;
/** An event loop that is busy for this share of the time has nothing to spare. */
const SATURATED = 0.9;

/** How a bot bore one crowd. */
export interface Trial {
  /** Results shown each second. Over a short trial, p99 alone would pass a growing queue. */
  rate: number;
  p99: number;
  /** The share of the time for which each event loop was busy. */
  botBusy: number;
  standInBusy: number;
}

export type Limit = "bot" | "waiting" | "stand-in" | "ceiling";

export interface Search {
  held: number;
  limit: Limit;
  /** The smallest crowd that was too much. */
  failed?: Trial | undefined;
}

export interface Capacity extends Search {
  all: number[];
}

type Attempt = (players: number, seconds: number) => Promise<Trial>;

/** The first second is left out of the rate, because the crowd is still arriving. */
export function rateAndP99(clicks: readonly Click[], seconds: number): Pick<Trial, "rate" | "p99"> {
  const shown = clicks.filter(({ shownAt }) => shownAt >= SECOND && shownAt < seconds * SECOND);
  const times = clicks.map(({ ms }) => ms);
  return {
    rate: Math.min(shown.length / (seconds - 1), clicks.length / seconds),
    p99: percentile(times, 99),
  };
}

const holds = ({ p99 }: Trial): boolean => p99 < P99_LIMIT_MS;

/** The median of several searches for the most clicks a second held with p99 under a second. */
export async function findCapacity(attempt: Attempt, plan: Plan["capacity"]): Promise<Capacity> {
  let guess = await scout(attempt, plan.ceiling);
  const searches: Search[] = [];
  while (searches.length < plan.searches) {
    const found = await search(attempt, guess, plan);
    searches.push(found);
    guess = found.held;
  }
  const all = searches.map(({ held }) => held);
  return { ...(searches[all.indexOf(median(all))] as Search), all };
}

async function scout(attempt: Attempt, ceiling: number): Promise<number> {
  let best = 0;
  for (let players = FIRST_CROWD; players <= ceiling; players *= 2) {
    const trial = await attempt(players, SCOUT_SECONDS);
    best = Math.max(best, trial.rate);
    if (!holds(trial) || trial.rate < players / STEP) break;
  }
  return best;
}

/** Steps up from a crowd that is held, or down from one that is not, until it has seen both. */
async function search(attempt: Attempt, guess: number, plan: Plan["capacity"]): Promise<Search> {
  let held = 0;
  let failed: Trial | undefined;
  let players = Math.max(1, Math.min(Math.round(guess), plan.ceiling));
  while (players > 0) {
    const trial = await attempt(players, plan.seconds);
    if (holds(trial)) held = Math.max(held, trial.rate);
    else failed = trial;
    if (failed && held > 0) break;
    if (!failed && players === plan.ceiling) break;
    players = failed
      ? Math.floor(players / STEP)
      : Math.min(Math.ceil(players * STEP), plan.ceiling);
  }
  return { held, failed, limit: limitOf(failed) };
}

function limitOf(failed: Trial | undefined): Limit {
  if (!failed) return "ceiling";
  if (failed.standInBusy >= SATURATED) return "stand-in";
  return failed.botBusy >= SATURATED ? "bot" : "waiting";
}
