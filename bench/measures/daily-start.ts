import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../../src/lib/clock.ts";
import { amount, check, exactly, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";
import { median } from "../stats.ts";

/** A crowd starts the day's game together, on a bot that has had no warm-up. */
export const dailyStart: Measure = ({ plan, scratch }) =>
  withArenas(scratch, async (open) => {
    const { players: count, seconds } = plan.dailyStart;
    const arena = await open();
    const players = arena.addPlayers(count);
    await arena.launch(TILETONE);
    // The bot is connected before it has read every server, and answers only after that.
    await players[0]?.command("help");
    const began = performance.now();
    const starting = players.map(async (player, index) => {
      const dueMs = (index / count) * seconds * SECOND;
      await delay(dueMs);
      const { answered } = await player.command("daily", { game: "memory" });
      return answered ? [performance.now() - began - dueMs] : [];
    });
    const waits = (await Promise.all(starting)).flat();
    return [
      {
        title: `${amount(count)} dailies started within ${seconds} s`,
        unit: "ms",
        figures: [figure("median", median(waits)), figure("longest", Math.max(...waits))],
        checks: [check("dropped", count - waits.length, "", exactly(0))],
        notes: [],
      },
    ];
  });
