import { setTimeout as delay } from "node:timers/promises";
import type { Message, Player } from "../../playground/discord/index.ts";
import { idOfAction } from "../../playground/simulated/faces.ts";
import { SECOND } from "../../src/lib/clock.ts";
import { clickAndSee } from "../players/click.ts";
import { inBatches } from "../players/pace.ts";
import { lightsIn, WITH_FRAMES } from "../players/simon.ts";
import { check, exactly, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Measure } from "../run.ts";

const FREEZE = 7 * SECOND;
/** The games start over this time, so that the freeze meets them at every stage of a round. */
const STARTS_WITHIN = 4 * SECOND;
const THINK_MS = 700;
const AWAITS_PRESS = "Your turn";
const ENDED = /Game over|Time ran out/;

/**
 * Never presses a wrong pad. It repeats the lights that it saw since its last turn, and presses the
 * same pad again if a press fails. Returns how many presses were answered after `countFrom`.
 */
async function playPerfectly(player: Player, board: Message, countFrom: number, until: number) {
  await clickAndSee(player, board, "Start New Game");
  let [seen, answered] = [0, 0];
  let pads: string[] = [];
  while (performance.now() < until && !ENDED.test(board.text)) {
    await delay(THINK_MS);
    if (!board.text.includes(AWAITS_PRESS)) continue;
    const lights = lightsIn(board.frames);
    if (lights.length > seen) pads = lights.slice(seen).map(({ pad }) => pad);
    seen = lights.length;
    const pad = pads[0] && idOfAction(board.buttons, pads[0].toLowerCase());
    if (!pad || (await clickAndSee(player, board, pad)) === "lost") continue;
    pads.shift();
    if (performance.now() > countFrom) answered++;
  }
  return answered;
}

export const stall: Measure = ({ plan, scratch, progress }) =>
  withArenas(scratch, async (open) => {
    const { games, before, after } = plan.stall;
    const arena = await (await open(WITH_FRAMES)).launch(TILETONE);
    const tables = await inBatches(arena.addPlayers(games), async (player) => {
      return { player, board: (await player.command("simon")).message };
    });
    progress(`${games} games of Simon, frozen for ${FREEZE / SECOND} s after ${before} s`);
    const thawAt = performance.now() + before * SECOND + FREEZE;
    const playing = tables.map(async ({ player, board }, index) => {
      await delay((index / games) * STARTS_WITHIN);
      return playPerfectly(player, board, thawAt, thawAt + after * SECOND);
    });
    await delay(before * SECOND);
    await arena.bot.freeze(FREEZE);
    const answered = await Promise.all(playing);
    const lost = tables.filter(({ board }) => ENDED.test(board.text)).length;
    const stuck = answered.filter((count) => count === 0).length;
    return [
      {
        title: `Simon games through a freeze of ${FREEZE / SECOND} s`,
        unit: "",
        figures: [figure("Played", games), figure("Carried on", games - stuck)],
        checks: [check("lost", lost, "", exactly(0)), check("stuck", stuck, "", exactly(0))],
        notes: [],
      },
    ];
  });
