import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../../src/lib/clock.ts";
import type { Turn } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { atMost, check, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";
import { median } from "../stats.ts";

const SYNC_MS = 200;
const MOST_WAIT_MS = SECOND;

/** Every player clicks at the same moment. Returns how long each waited. */
async function clickAtOnce(turns: readonly Turn[]): Promise<number[]> {
  const began = performance.now();
  const waits = turns.map(async (turn) => {
    const result = await turn();
    if (result === "not-a-click") return [];
    return [result === "shown" ? performance.now() - began : Number.POSITIVE_INFINITY];
  });
  return (await Promise.all(waits)).flat();
}

export const slowDisk: Measure = ({ plan, scratch, progress }) =>
  withArenas(scratch, async (open) => {
    const { games, bursts } = plan.slowDisk;
    const arena = await (await open()).launch(TILETONE);
    const turns = await startMemory(arena.addPlayers(games));
    await arena.bot.ask("slowSyncs", String(SYNC_MS));
    await arena.bot.ask("longestSyncMs");
    progress(`${bursts} bursts of ${games} moves`);
    const waits: number[] = [];
    for (let burst = 0; burst < bursts; burst++) {
      const [times] = await Promise.all([clickAtOnce(turns), delay(SECOND)]);
      waits.push(...times);
    }
    const sync = await arena.bot.ask("longestSyncMs");
    return [
      {
        title: `${games} moves at once, when each sync takes ${SYNC_MS} ms longer`,
        unit: "ms",
        figures: [figure("median", median(waits)), figure("longest sync", sync)],
        checks: [check("longest", Math.max(...waits), "ms", atMost(MOST_WAIT_MS))],
        notes: [],
      },
    ];
  });
