import { play } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { amount, atMost, check, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { BARE, type Contender, GAMECORD, TILETONE } from "../rig/contenders.ts";
import { installGamecord } from "../rig/install-gamecord.ts";
import type { Measure, Run } from "../run.ts";
import { median, percentile } from "../stats.ts";

const TARGETS = { medianToBare: 1.05, medianToGamecord: 0.55, p99ToBare: 1.1 };

export interface Latency {
  median: number;
  p99: number;
  clicks: number;
  lost: number;
  requestsAClick: number;
}

/** The bots play at the same time, so that whatever else the machine does falls on them alike. */
export function clickLatencies<const Bots extends readonly Contender[]>(
  { plan, scratch, progress }: Run,
  bots: Bots,
): Promise<{ [Index in keyof Bots]: Latency }> {
  const { games, warmUp, seconds } = plan.latency;
  return withArenas(scratch, async (open) => {
    const arenas = await Promise.all(bots.map(async (bot) => (await open()).launch(bot)));
    progress(`${games} games for each bot, for ${warmUp} + ${seconds} s`);
    const measuring = arenas.map(async (arena): Promise<Latency> => {
      const turns = await startMemory(arena.addPlayers(games));
      await play(turns, warmUp);
      const requestsBefore = arena.discord.requestCount;
      const times = (await play(turns, seconds)).map(({ ms }) => ms);
      return {
        median: median(times),
        p99: percentile(times, 99),
        clicks: times.length,
        lost: times.filter((ms) => !Number.isFinite(ms)).length,
        requestsAClick: (arena.discord.requestCount - requestsBefore) / times.length,
      };
    });
    return (await Promise.all(measuring)) as { [Index in keyof Bots]: Latency };
  });
}

export const latency: Measure = async (run) => {
  await installGamecord(run.progress);
  const [own, bare, gamecord] = await clickLatencies(run, [TILETONE, BARE, GAMECORD]);
  const named = Object.entries({
    [TILETONE.name]: own,
    [BARE.name]: bare,
    [GAMECORD.name]: gamecord,
  });
  const toGamecord = own.median / gamecord.median;
  return [
    {
      title: `Click to visible result, ${run.plan.latency.games} games`,
      unit: "ms",
      figures: [
        ...named.map(([name, times]) => figure(`${name} median`, times.median)),
        ...named.map(([name, times]) => figure(`${name} p99`, times.p99)),
      ],
      checks: [
        check("median to bare", own.median / bare.median, "×", atMost(TARGETS.medianToBare)),
        check("median to Gamecord", toGamecord, "×", atMost(TARGETS.medianToGamecord)),
        check("p99 to bare", own.p99 / bare.p99, "×", atMost(TARGETS.p99ToBare)),
      ],
      notes: named.map(
        ([name, { clicks, lost, requestsAClick }]) =>
          `${name}: ${clicks} clicks, ${lost} lost, requests a click ${amount(requestsAClick)}.`,
      ),
    },
  ];
};
