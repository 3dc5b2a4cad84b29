import { setTimeout as delay } from "node:timers/promises";
import { GAME_COMMANDS } from "../../commands/index.ts";
import type { Player } from "../../playground/discord/index.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { amount, check, exactly, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";
import { median } from "../stats.ts";

/** The players start at even intervals, and take the games in turn. Returns each answered one's wait. */
async function startDailies(players: readonly Player[], seconds: number): Promise<number[]> {
  const began = performance.now();
  const starting = players.map(async (player, index) => {
    const game = GAME_COMMANDS[index % GAME_COMMANDS.length]?.game.id ?? "";
    const dueMs = (index / players.length) * seconds * SECOND;
    await delay(dueMs);
    const { answered } = await player.command("daily", { game });
    return answered ? [performance.now() - began - dueMs] : [];
  });
  return (await Promise.all(starting)).flat();
}

export const dailyStart: Measure = ({ plan, scratch }) =>
  withArenas(scratch, async (open) => {
    const { players, seconds, warmUp } = plan.dailyStart;
    const arena = await open();
    const [early, crowd] = [arena.addPlayers(warmUp.players), arena.addPlayers(players)];
    await arena.launch(TILETONE);
    await startDailies(early, warmUp.seconds);
    const waits = await startDailies(crowd, seconds);
    return [
      {
        title: `${amount(players)} dailies started within ${seconds} s`,
        unit: "ms",
        figures: [figure("median", median(waits)), figure("longest", Math.max(...waits))],
        checks: [check("dropped", players - waits.length, "", exactly(0))],
        notes: [],
      },
    ];
  });
