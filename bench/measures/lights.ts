import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../../src/lib/clock.ts";
import { inBatches } from "../players/pace.ts";
import { type Light, lightsInRounds, playSimon, WITH_FRAMES } from "../players/simon.ts";
import { atLeast, check, figure } from "../report/row.ts";
import { type Arena, withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";
import { percentile } from "../stats.ts";

const LIGHT_MS = 500;
const TOLERANCE_MS = 50;
const LEAST_PERCENT = 99;
const STARTS_WITHIN = 2 * SECOND;
const WARM_UP = { games: 20, rounds: 1 };

async function watchGames(arena: Arena, { games, rounds }: typeof WARM_UP): Promise<Light[]> {
  const tables = await inBatches(arena.addPlayers(games), async (player) => {
    return { player, board: (await player.command("simon")).message };
  });
  const playing = tables.map(async ({ player, board }, index) => {
    await delay((index / games) * STARTS_WITHIN);
    return playSimon(player, board, rounds);
  });
  return (await Promise.all(playing)).flat();
}

export const lights: Measure = ({ plan, scratch, progress }) =>
  withArenas(scratch, async (open) => {
    const { games, rounds } = plan.lights;
    const arena = await (await open(WITH_FRAMES)).launch(TILETONE);
    progress(`${games} games of Simon, to round ${rounds}`);
    await watchGames(arena, WARM_UP);
    const times = (await watchGames(arena, plan.lights)).map(({ ms }) => ms);
    // Out of the lights that were due, so that one which never came counts against the bot.
    const due = games * lightsInRounds(rounds);
    const steady = times.filter((ms) => Math.abs(ms - LIGHT_MS) <= TOLERANCE_MS).length;
    const within = `within ${LIGHT_MS} ± ${TOLERANCE_MS} ms`;
    return [
      {
        title: `Length of a light, ${games} Simon games`,
        unit: "ms",
        figures: [
          figure("Shortest", percentile(times, 0)),
          figure("Median", percentile(times, 50)),
          figure("Longest", percentile(times, 100)),
        ],
        checks: [check(within, (100 * steady) / due, "%", atLeast(LEAST_PERCENT))],
        notes: [`${times.length} of ${due} lights were shown.`],
      },
    ];
  });
