import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../../src/lib/clock.ts";
import { Flood } from "../players/flood.ts";
import { play, type Turn } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { amount, atLeast, atMost, check, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import { findCapacity, rateAndP99 } from "../rig/capacity-search.ts";
import type { Child } from "../rig/child.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure, Run } from "../run.ts";

const TIMES_OFFERED = 2;
const LEAST_PERCENT = 70;
const MOST_RECOVERY_SECONDS = 3;
/** After the flood, the crowd shrinks to this share of what the bot can hold. */
const CALM_SHARE = 0.5;
const NORMAL_MS = SECOND;
/** A click that is dropped keeps its player waiting for this many seconds. */
const ANSWER_SECONDS = 3;
/** The stand-in could not offer twice what a bot with a whole core can hold. */
const QUOTA = { runMs: 10, frozenMs: 30 };
const MEBIBYTE = 2 ** 20;

/** Gives the bot a part of the time while `work` runs, as a container's CPU limit does. */
async function withQuota<T>(bot: Child, work: () => Promise<T>): Promise<T> {
  let isOver = false;
  const limiting = (async () => {
    while (!isOver) await bot.freeze(QUOTA.frozenMs).then(() => delay(QUOTA.runMs));
  })();
  try {
    return await work();
  } finally {
    isOver = true;
    await limiting;
  }
}

/** The most descriptors and memory that the bot has, looked at once a second. */
async function peaksOver(bot: Child, seconds: number) {
  const peaks = { descriptors: 0, bytes: 0 };
  for (const end = performance.now() + seconds * SECOND; performance.now() < end; ) {
    await delay(SECOND);
    peaks.descriptors = Math.max(peaks.descriptors, await bot.ask("descriptors"));
    peaks.bytes = Math.max(peaks.bytes, await bot.ask("residentBytes"));
  }
  return peaks;
}

async function overwhelm(arena: Arena, { plan, progress }: Run) {
  const { seconds, calmSeconds } = plan.overload;
  const crowd: Turn[] = [];
  const seat = async (players: number): Promise<Turn[]> => {
    crowd.push(...(await startMemory(arena.addPlayers(Math.max(0, players - crowd.length)))));
    return crowd.slice(0, players);
  };
  const { held, failed } = await findCapacity(async (players, length) => {
    const turns = await seat(players);
    const borne = rateAndP99(await withQuota(arena.bot, () => play(turns, length)), length);
    progress(`${players} players: ${amount(borne.rate)} a second, p99 ${amount(borne.p99, "ms")}`);
    return { ...borne, botBusy: Number.NaN, standInBusy: Number.NaN };
  }, plan.capacity);

  const rate = TIMES_OFFERED * held;
  const flood = new Flood(await seat(Math.ceil(rate * ANSWER_SECONDS)));
  progress(`offering ${amount(rate)} clicks a second for ${seconds} s`);
  return withQuota(arena.bot, async () => {
    const peaks = peaksOver(arena.bot, seconds);
    const offered = await flood.offer(rate, seconds);
    const endedAt = performance.now();
    const calm = await flood.offer(CALM_SHARE * held, calmSeconds);
    await flood.settle();
    const lastSlowAt = calm.findLast(({ ms }) => ms >= NORMAL_MS)?.at ?? endedAt;
    return {
      held,
      foundLimit: failed !== undefined,
      offered: offered.length / seconds,
      answered: offered.filter(({ ms }) => Number.isFinite(ms)).length / seconds,
      recovery: (lastSlowAt - endedAt) / SECOND,
      ...(await peaks),
    };
  });
}

export const overload: Measure = (run) =>
  withArenas(run.scratch, async (open) => {
    const seen = await overwhelm(await (await open()).launch(TILETONE), run);
    const share = QUOTA.runMs / (QUOTA.runMs + QUOTA.frozenMs);
    return [
      {
        title: `Clicks a second under overload, for ${run.plan.overload.seconds} s`,
        unit: "",
        figures: [
          figure("Held", seen.held),
          figure("Offered", seen.offered),
          figure("Answered in time", seen.answered),
        ],
        checks: [
          check(
            "answered, of held",
            (100 * seen.answered) / seen.held,
            "%",
            atLeast(LEAST_PERCENT),
          ),
          check("back to normal after", seen.recovery, "s", atMost(MOST_RECOVERY_SECONDS)),
        ],
        notes: [
          `The bot was let run for ${100 * share}% of the time.`,
          `At most it had ${amount(seen.descriptors)} descriptors and ${amount(seen.bytes / MEBIBYTE, "MiB")}.`,
          ...(seen.foundLimit
            ? []
            : ["The search stopped at its ceiling, so this was no overload."]),
        ],
      },
    ];
  });
