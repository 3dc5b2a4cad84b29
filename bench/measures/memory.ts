import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../../src/lib/clock.ts";
import { countLost, play } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { amount, atMost, check, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import type { Child } from "../rig/child.ts";
import { BARE, type Contender, TILETONE } from "../rig/contenders.ts";
import type { Measure, Run } from "../run.ts";
import { median } from "../stats.ts";

const MOST_TO_BARE = { idle: 1.35, inPlay: 1.15 };
const MEBIBYTE = 2 ** 20;

/** The sizes are in mebibytes. */
interface Footprint {
  idle: number;
  inPlay: number;
  liveHeap: number;
  lostClicks: number;
}

async function sampleResident(bot: Child, seconds: number): Promise<number> {
  const samples: number[] = [];
  while (samples.length < seconds) {
    await delay(SECOND);
    samples.push(await bot.ask("residentBytes"));
  }
  return median(samples);
}

function footprintOf({ plan, scratch, progress }: Run, contender: Contender): Promise<Footprint> {
  const { idleBots, restSeconds, idleSeconds, games, warmUp, seconds } = plan.memory;
  return withArenas(scratch, async (open) => {
    const launch = async (): Promise<Arena> => (await open()).launch(contender);
    const arena = await launch();
    // One start can keep 10 MiB more than the next, outside V8's heap.
    const others: Arena[] = [];
    while (others.length < idleBots - 1) others.push(await launch());
    // V8 gives back what a start left behind only after some quiet seconds.
    await delay(restSeconds * SECOND);
    const samples = [arena, ...others].map(({ bot }) => sampleResident(bot, idleSeconds));
    const idle = median(await Promise.all(samples));
    await Promise.all(others.map((other) => other.stop()));
    progress(`${contender.name}, ${games} games, for ${warmUp} + ${seconds} s`);
    const turns = await startMemory(arena.addPlayers(games));
    await play(turns, warmUp);
    const [inPlay, clicks] = await Promise.all([
      sampleResident(arena.bot, seconds),
      play(turns, seconds),
    ]);
    const liveHeap = await arena.bot.ask("liveHeapBytes");
    return {
      idle: idle / MEBIBYTE,
      inPlay: inPlay / MEBIBYTE,
      liveHeap: liveHeap / MEBIBYTE,
      lostClicks: countLost(clicks),
    };
  });
}

const describe = ({ name }: Contender, { liveHeap, lostClicks }: Footprint): string =>
  `${name}: ${amount(liveHeap, "MiB")} of heap after play and a collection, ${lostClicks} clicks lost.`;

export const memory: Measure = async (run) => {
  const own = await footprintOf(run, TILETONE);
  const bare = await footprintOf(run, BARE);
  return [
    {
      title: "Resident memory, idle",
      unit: "MiB",
      figures: [figure(TILETONE.name, own.idle), figure(BARE.name, bare.idle)],
      checks: [check("to bare", own.idle / bare.idle, "×", atMost(MOST_TO_BARE.idle))],
      notes: [],
    },
    {
      title: `Resident memory, ${amount(run.plan.memory.games)} live games`,
      unit: "MiB",
      figures: [figure(TILETONE.name, own.inPlay), figure(BARE.name, bare.inPlay)],
      checks: [check("to bare", own.inPlay / bare.inPlay, "×", atMost(MOST_TO_BARE.inPlay))],
      notes: [describe(TILETONE, own), describe(BARE, bare)],
    },
  ];
};
