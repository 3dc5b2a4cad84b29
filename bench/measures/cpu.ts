import { join } from "node:path";
import { play, playInFull, type Turn } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { atMost, check, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import { BARE, type Contender, TILETONE } from "../rig/contenders.ts";
import type { Measure, Run } from "../run.ts";

const MOST_TO_BARE = 1.2;

/** The microseconds of CPU that the bot spends for each click, while these players play. */
export async function cpuAClick({ bot }: Arena, turns: Turn[], seconds: number): Promise<number> {
  const before = await bot.ask("usage");
  const clicks = await playInFull(turns, seconds);
  const after = await bot.ask("usage");
  return (after.cpuMicros - before.cpuMicros) / clicks.length;
}

/** Both bots run at once. A profile is taken afterwards, because the profiler costs CPU too. */
export function cpuOfBoth(
  { plan, scratch, progress }: Run,
  [first, second]: [Contender, Contender],
  profileFolder?: string,
): Promise<[number, number]> {
  const { games, warmUp, seconds } = plan.cpu;
  return withArenas(scratch, async (open) => {
    const seat = async (contender: Contender) => {
      const arena = await (await open()).launch(contender);
      return { name: contender.name, arena, turns: await startMemory(arena.addPlayers(games)) };
    };
    const [one, other] = await Promise.all([seat(first), seat(second)]);
    const both = <T>(task: (seated: typeof one) => Promise<T>): Promise<[T, T]> =>
      Promise.all([task(one), task(other)]);

    progress(`${games} games for each bot, for ${warmUp} + ${seconds} s`);
    await both(({ turns }) => play(turns, warmUp));
    const costs = await both(({ arena, turns }) => cpuAClick(arena, turns, seconds));
    if (profileFolder === undefined) return costs;

    await both(async ({ name, arena, turns }) => {
      const file = join(profileFolder, `${name.toLowerCase().replaceAll(" ", "-")}.cpuprofile`);
      progress(`profiling for ${seconds} s into ${file}`);
      await arena.bot.ask("startProfile");
      await playInFull(turns, seconds);
      await arena.bot.ask("stopProfile", file);
    });
    return costs;
  });
}

export const cpu: Measure = async (run) => {
  const [own, bare] = await cpuOfBoth(run, [TILETONE, BARE], run.profileFolder);
  return [
    {
      title: `CPU a click, ${run.plan.cpu.games} games`,
      unit: "µs",
      figures: [figure(TILETONE.name, own), figure(BARE.name, bare)],
      checks: [check("to bare", own / bare, "×", atMost(MOST_TO_BARE))],
      notes: [],
    },
  ];
};
