import { performance } from "node:perf_hooks";
import { play, type Turn } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { amount, atLeast, check, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import { type Capacity, findCapacity, rateAndP99, type Trial } from "../rig/capacity-search.ts";
import { BARE, type Contender, GAMECORD, TILETONE } from "../rig/contenders.ts";
import { installGamecord } from "../rig/install-gamecord.ts";
import type { Measure, Run } from "../run.ts";

const LEAST_TO_GAMECORD = 15;
const LEAST_TO_BARE = 0.75;

const LIMITS = {
  bot: "The bot was the limit",
  waiting: "Neither process was saturated, as when a bot waits for a rate limit or a database",
  "stand-in": "The stand-in was the limit, so this is a lower bound",
  ceiling: "The search stopped at its ceiling, so this is a lower bound",
};

async function trial({ bot }: Arena, turns: Turn[], seconds: number): Promise<Trial> {
  const before = await bot.ask("usage");
  const standInBefore = performance.eventLoopUtilization();
  const clicks = await play(turns, seconds);
  const standInBusy = performance.eventLoopUtilization(standInBefore).utilization;
  const after = await bot.ask("usage");
  const active = after.activeMs - before.activeMs;
  const botBusy = active / (active + after.idleMs - before.idleMs);
  return { ...rateAndP99(clicks, seconds), botBusy, standInBusy };
}

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const loads = ({ botBusy, standInBusy }: Trial): string =>
  `bot ${percent(botBusy)} busy, stand-in ${percent(standInBusy)}`;

/** The bot has the machine to itself, but for the stand-in. */
export async function capacityOf(run: Run, contender: Contender): Promise<Capacity> {
  const known = run.capacities.get(contender);
  if (known) return known;
  const found = await withArenas(run.scratch, async (open) => {
    const arena = await (await open()).launch(contender);
    const crowd: Turn[] = [];
    return findCapacity(async (players, seconds) => {
      crowd.push(...(await startMemory(arena.addPlayers(Math.max(0, players - crowd.length)))));
      const result = await trial(arena, crowd.slice(0, players), seconds);
      const borne = `${amount(result.rate)} a second, p99 ${amount(result.p99, "ms")}`;
      run.progress(`${contender.name}, ${players} players: ${borne}, ${loads(result)}`);
      return result;
    }, run.plan.capacity);
  });
  run.capacities.set(contender, found);
  return found;
}

export function describeCapacity(name: string, { all, limit, failed }: Capacity): string {
  const why = failed ? ` (at the crowd that was too much: ${loads(failed)})` : "";
  return `${name} held ${all.map((held) => amount(held)).join(" / ")}. ${LIMITS[limit]}${why}.`;
}

export const capacity: Measure = async (run) => {
  await installGamecord(run.progress);
  const own = await capacityOf(run, TILETONE);
  const bare = await capacityOf(run, BARE);
  const gamecord = await capacityOf(run, GAMECORD);
  const named = Object.entries({
    [TILETONE.name]: own,
    [BARE.name]: bare,
    [GAMECORD.name]: gamecord,
  });
  return [
    {
      title: "Clicks a second held, p99 under 1 s",
      unit: "",
      figures: named.map(([name, { held }]) => figure(name, held)),
      checks: [
        check("to Gamecord", own.held / gamecord.held, "×", atLeast(LEAST_TO_GAMECORD)),
        check("to bare", own.held / bare.held, "×", atLeast(LEAST_TO_BARE)),
      ],
      notes: named.map(([name, found]) => describeCapacity(name, found)),
    },
  ];
};
