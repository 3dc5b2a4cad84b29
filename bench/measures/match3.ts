import { startGemfall } from "../players/gemfall.ts";
import { inBatches, playInFull, type Turn } from "../players/pace.ts";
import { startMemory } from "../players/pairs.ts";
import { atMost, check, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";
import { cpuAClick } from "./cpu.ts";

const MOST_TO_MEMORY = 1.5;

/** In one process, a second of nothing but swaps takes turns with a second of Memory clicks. */
export const match3: Measure = ({ plan, scratch, progress }) =>
  withArenas(scratch, async (open) => {
    const { games, warmUpMoves, moves } = plan.match3;
    const arena = await (await open()).launch(TILETONE);
    progress(`${games} games of Gemfall and ${games} of Memory, ${warmUpMoves} + ${moves} moves`);
    const players = await inBatches(arena.addPlayers(games), startGemfall);
    // A full board outlasts the measure, so no game's ending makes a Memory click look dearer.
    const tiles = await startMemory(arena.addPlayers(games), { mode: "full" });
    const aims = players.map<Turn>((player) => () => player.hint().then(player.pick));
    const swaps = players.map((player) => player.swap);

    let [swap, tile] = [0, 0];
    for (let move = -warmUpMoves; move < moves; move++) {
      await playInFull(aims, 1);
      const weight = move < 0 ? 0 : 1 / moves;
      swap += weight * (await cpuAClick(arena, swaps, 1));
      tile += weight * (await cpuAClick(arena, tiles, 1));
    }
    return [
      {
        title: "CPU for a match-3 move with cascades",
        unit: "µs",
        figures: [figure("Gemfall swap", swap), figure("Memory click", tile)],
        checks: [check("to a Memory click", swap / tile, "×", atMost(MOST_TO_MEMORY))],
        notes: [],
      },
    ];
  });
